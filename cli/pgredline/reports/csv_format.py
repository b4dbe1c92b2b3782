"""One table as CSV."""

from __future__ import annotations

import codecs
import csv
from collections.abc import Iterator
from decimal import Decimal
from typing import BinaryIO

from pgredline.reports.model import Report
from pgredline.reports.request import Table
from pgredline.reports.sheets import COLUMNS, OF_CHANGES, Value, rows_of_change, rows_of_pair
from pgredline.reports.summary import Summary
from pgredline.reports.text_lines import plain, safe
from pgredline.reports.wording import plural

# A spreadsheet runs a cell that begins with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(report: Report, table: Table, stream: BinaryIO, *, to_file: bool) -> None:
    summary = Summary(report)
    # Excel takes a file for UTF-8 only by its byte order mark, which would trip a pipeline.
    writer = csv.writer(codecs.getwriter("utf-8-sig" if to_file else "utf-8")(stream))
    writer.writerow(["notice", *COLUMNS[table]])
    # The first cell carries the notices; with no change to show, they get a row to themselves.
    notice = _text(" | ".join(_notices(report, summary, table)))
    for row in _rows(report, summary, table):
        writer.writerow([notice, *map(_text, row)])
        notice = ""
    if notice:
        writer.writerow([notice, *[""] * len(COLUMNS[table])])


def _notices(report: Report, summary: Summary, table: Table) -> Iterator[str]:
    yield from map(str, summary.notices)
    if report.markup_changes and table != Table.MARKUP:
        count = plural(len(report.markup_changes), "markup change")
        yield f"MARKUP: {count}, which --table markup lists."


def _rows(report: Report, summary: Summary, table: Table) -> Iterator[list[Value]]:
    if table in OF_CHANGES:
        for change in report.with_details(report.changes):
            yield from rows_of_change(report, summary, table, change)
    else:
        yield from rows_of_pair(report, table)


def _text(cell: Value) -> str:
    match cell:
        case None:
            return ""
        case Decimal():
            return f"{cell:f}"
        case list():
            return _text(plain(cell))
        case str():
            return "'" * cell.lstrip().startswith(FORMULA_STARTS) + safe(cell)
        case _:
            return str(cell)
