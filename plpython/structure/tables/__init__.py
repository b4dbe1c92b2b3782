"""Finds tables: their rows before passages are cut, and their headers and labels after."""

from .describing import find_tables
from .runs import find_rows

__all__ = ["find_rows", "find_tables"]
