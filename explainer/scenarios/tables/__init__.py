"""Reads tables as people save them. A file becomes a Grid of cells, then a DataTable with a header, then numbers.

A row of numbers is clustered, or a notice says why not. A table that can be read in two ways is an error, which names
the setting that decides it.
"""
