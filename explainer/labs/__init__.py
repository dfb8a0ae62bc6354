"""Marks a reader's function, and runs a lab's code. numpy alone, so that a page and Jupyter share it.

Start reading at marking.py.
`session.py` is the way in from a page, `download.py` from a download, and `check.py` from Jupyter.
"""
