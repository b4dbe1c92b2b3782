"""Prints rows as aligned columns or as JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import Annotated

import typer
from psycopg.rows import DictRow

from pgredline.failures import escaped


class ListFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


Format = Annotated[ListFormat, typer.Option("--format", "-f", help="How to print the rows.")]

_ID_ENDINGS = ("_id", "_version", "_in")


def one_line(value: object) -> str:
    """Users' text can neither drive the terminal nor forge a row."""
    return "" if value is None else escaped(" ".join(str(value).split()))


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    """The first row is the heading. A column with nothing under its heading is left out."""
    from rich.cells import cell_len

    columns = [list(map(one_line, column)) for column in zip(*rows, strict=True)]
    columns = [column for column in columns if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(cells).rstrip())


def print_json(rows: Sequence[DictRow]) -> None:
    """Ids are text, because they can pass what a JSON number holds exactly."""
    plain = [
        {
            key: str(value) if value is not None and key.endswith(_ID_ENDINGS) else value
            for key, value in row.items()
        }
        for row in rows
    ]
    print(json.dumps(plain, indent=2, default=_iso))


def _iso(value: date) -> str:
    return value.isoformat()
