"""What the playground block prepares: its options, and the points that the page cannot make itself."""
