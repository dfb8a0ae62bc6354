"""Commands that help an author write a course."""
