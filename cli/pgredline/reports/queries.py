"""Fetches rows of the public views."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import MISSING, fields
from itertools import starmap
from typing import Any, TypeVar

import psycopg
from psycopg.rows import DictRow, tuple_row

Connection = psycopg.Connection[DictRow]
_Row = TypeVar("_Row")


def columns_of(kind: Any) -> Sequence[str]:
    """A named tuple's fields, or those of a dataclass that have no default."""
    if issubclass(kind, tuple):
        return list(kind._fields)
    return [f.name for f in fields(kind) if f.default is f.default_factory is MISSING]


def rows(
    connection: Connection, kind: type[_Row], view: str, where: str, values: Sequence[Any]
) -> list[_Row]:
    """In order of their ordinal, or else of their first column."""
    names = columns_of(kind)
    order = "ordinal" if "ordinal" in names else names[0]
    query = f"SELECT {', '.join(names)} FROM redline.{view} WHERE {where} ORDER BY {order}"
    return list(starmap(kind, tuples(connection, query, values)))


def tuples(connection: Connection, query: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    return connection.cursor(row_factory=tuple_row).execute(query, values, prepare=False).fetchall()
