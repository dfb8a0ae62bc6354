"""Markdown lessons and their blocks, rendered to HTML."""
