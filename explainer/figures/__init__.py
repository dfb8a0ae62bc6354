"""Everything that matplotlib draws. Ask the Studio; only the drawing modules import matplotlib."""
