"""A course as a site: its pages, and the ways they leave the build."""
