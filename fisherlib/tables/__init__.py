"""A file in, a data frame out (chapter 13)."""

from .reading import read_table

__all__ = ["read_table"]
