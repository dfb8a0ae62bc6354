"""A run as Python that a reader can try: the programs, what they print, their data file and a notebook."""
