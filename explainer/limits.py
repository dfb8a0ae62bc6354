"""Input past one of these is refused quickly, with a message that names the limit."""

ROWS = 1_000_000
COLUMNS = 1_000
CELLS = 50_000_000
TABLE_BYTES = 500_000_000
K = 256
MAX_ITER = 1_000
RESTARTS = 1_000
PHOTO_PIXELS = 120_000_000
LESSON_BYTES = 2_000_000
PARAGRAPH_MARKS = 20_000
FORMULA_CHARACTERS = 10_000
NESTING = 20

# Larger runs are still clustered whole, but pages and frames show a sample.
DRAWN_POINTS = 100_000
