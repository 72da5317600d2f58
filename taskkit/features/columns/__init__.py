"""The built-in columns. Templates can name one by its number, so their order is fixed."""

from taskkit.features.columns import lexical, structural, geospatial, extra, scripts  # noqa: F401, I001
from taskkit.features.table import COLUMNS

__all__ = ["COLUMNS"]
