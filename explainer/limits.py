"""Input past one of these is refused quickly, with a message that names the limit."""

ROWS = 1_000_000
COLUMNS = 1_000
CELLS = 50_000_000
TABLE_BYTES = 500_000_000
TRACE_BYTES = 100_000_000
GRID_POINTS = 1_000
K = 256
MAX_ITER = 1_000
RESTARTS = 1_000
# Enough for MAX_ITER rounds of two steps, and a few around them.
STEPS = 2_010
# k-medoids and hierarchical clustering keep the distance between every two rows. So does DBSCAN, for most metrics.
PAIRWISE_ROWS = 5_000
MATRIX_ROWS = 1_000
MATRIX_BYTES = 50_000_000
DBSCAN_ROWS = 100_000
NEIGHBOUR_PAIRS = 50_000_000
BATCH = 10_000
# A mixture records every component's covariance in every round, and holds every row's share in every component.
COVARIANCE_CELLS = 100_000
SHARE_CELLS = 20_000_000
PHOTO_PIXELS = 120_000_000
ANIMATION_PIXELS = 1_000_000_000
ANIMATION_BYTES = 40_000_000
SVG_BYTES = 20_000_000
LESSON_BYTES = 2_000_000
PARAGRAPH_MARKS = 20_000
FORMULA_CHARACTERS = 10_000
NESTING = 20
VARIANTS = 1_000

# Larger runs are still clustered whole, but pages and frames show a sample.
DRAWN_POINTS = 100_000
# Past this many cells a page holds fewer rows still, or a wide table would make it too large to open.
PAGE_CELLS = 2_000_000


def excess(rows: int, columns: int, size: int = 0) -> str | None:
    """Words for the first limit that a table passes, to follow its name. `size` is in bytes."""
    if size > TABLE_BYTES:
        return f"is larger than the limit of {TABLE_BYTES // 10**6} MB"
    counts = (columns, COLUMNS, "columns"), (rows, ROWS, "rows"), (rows * columns, CELLS, "cells")
    return next((f"has more than the limit of {most:,} {unit}" for count, most, unit in counts if count > most), None)
