"""Tables as people save them. A file becomes a Grid of cells, then a Table with a header, then blocks of numbers."""

from explainer.scenarios.tables.choice import looks_like_id
from explainer.scenarios.tables.columns import Column, read_columns
from explainer.scenarios.tables.read import read_dataset

__all__ = ["Column", "looks_like_id", "read_columns", "read_dataset"]
