"""The part of this package that needs only numpy. A page's Python and a downloaded lab both carry it."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# The table of algorithms goes without its package's __init__.py, which imports more than numpy.
_NUMPY_ONLY = ("__init__.py", "errors.py", "limits.py", "core/**/*.py", "labs/*.py", "scenarios/algorithms.py")


def numpy_only_sources() -> dict[str, bytes]:
    paths = (path for pattern in _NUMPY_ONLY for path in PACKAGE.glob(pattern))
    return dict(sorted((path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()) for path in paths))
