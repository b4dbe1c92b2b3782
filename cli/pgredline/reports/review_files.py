"""Reads reviews from what the HTML report saves, or from the Changes table of a spreadsheet."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pgredline.errors import UserError
from pgredline.readers.model import ReadOptions, Source
from pgredline.reports.csv_format import FORMULA_STARTS
from pgredline.reports.request import Status
from pgredline.reports.review_marks import review_mark

_MOST_BYTES = 256 << 20
_ROWS_ABOVE_HEADER = 50
_OLD_OR_ENCRYPTED_OFFICE = b"\xd0\xcf\x11\xe0"
_SPELLINGS = {"accept": "accepted", "flag": "flagged", "": "unreviewed"} | {
    s: str(s) for s in Status
}
_AS_XLSX = "Save it as an Excel Workbook (.xlsx), without a password."
_WHAT_FITS = "Give the file that the html report saves, or the xlsx or csv report."

NumberedRow = tuple[int, Sequence[str]]


class Review(NamedTuple):
    change_id: str
    status: str
    note: str | None
    fingerprint: str | None = None


class ReviewFile(NamedTuple):
    reviews: list[Review]
    tenant: str | None = None


class _Sheet(NamedTuple):
    name: str
    rows: Iterable[NumberedRow]


def read_reviews(path: Path) -> ReviewFile:
    """A spreadsheet gives only the rows whose review was edited."""
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise UserError(f"{path} is larger than {_MOST_BYTES >> 20} MB.", _WHAT_FITS)
    if content.startswith(_OLD_OR_ENCRYPTED_OFFICE):
        raise UserError(f"{path} is an old .xls workbook, or has a password.", _AS_XLSX)
    source = Source(content, str(path), ReadOptions())
    if content.startswith(b"PK"):
        return ReviewFile(_from_workbook(source))
    from pgredline.readers.decoding import decode

    text = decode(source)
    if text.lstrip().startswith("{"):
        return _from_page(path, text)
    return ReviewFile(_from_csv(path, text))


def _from_page(path: Path, text: str) -> ReviewFile:
    try:
        saved = json.loads(text)
        names = "change_id", "review_status", "review_note", "fingerprint"
        rows = [[str(row[name] or "").strip() for name in names] for row in saved["reviews"]]
        return ReviewFile([_review(str(path), *row) for row in rows], str(saved["tenant"]))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError(f"{path} is damaged, or is not a file of reviews.", _WHAT_FITS) from None


def _from_workbook(source: Source) -> list[Review]:
    from pgredline.readers.archive import open_archive
    from pgredline.reports.workbook_rows import sheets_of

    with open_archive(source, "an Excel workbook") as archive:
        sheets = (_Sheet(f', sheet "{name}"', rows) for name, rows in sheets_of(source, archive))
        return _from_sheets(source.name, sheets)


def _from_csv(path: Path, text: str) -> list[Review]:
    """Excel parts cells with the list separator of its user's country."""
    csv.field_size_limit(_MOST_BYTES)
    delimiter = max(
        ",;\t", key=lambda mark: text.count(f"{mark}review_") + text.count(f'{mark}"review_')
    )
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    unguarded = (
        [c[c.startswith("'") and c[1:].startswith(FORMULA_STARTS) :] for c in row] for row in rows
    )
    try:
        return _from_sheets(str(path), [_Sheet("", enumerate(unguarded, 1))])
    except csv.Error:
        raise UserError(f"{path} is not a file of reviews.", _WHAT_FITS) from None


def _from_sheets(path: str, sheets: Iterable[_Sheet]) -> list[Review]:
    """Columns go by their names, so they may be moved, sorted, filtered or put under a title."""
    found: list[list[Review]] = []
    for name, rows in sheets:
        numbered = iter(rows)
        for number, row in numbered:
            names = [cell.strip().lower().replace(" ", "_") for cell in row]
            if "change_id" in names and "review_status" in names:
                found.append(list(_edited(f"{path}{name}", names, numbered)))
            if number >= _ROWS_ABOVE_HEADER:
                break
    if not found:
        raise UserError(f"{path} has no columns change_id and review_status.", _WHAT_FITS)
    return [review for reviews in found for review in reviews]


def _edited(source: str, names: Sequence[str], rows: Iterable[NumberedRow]) -> Iterator[Review]:
    wanted = (
        "change_id",
        "review_status",
        "review_note",
        "fingerprint",
        "review_as_exported",
        "reviewed_by",
    )
    places = [names.index(name) if name in names else len(names) for name in wanted]
    for number, row in rows:
        change_id, status, note, fingerprint, exported, reviewer = (
            row[at].strip() if at < min(len(row), len(names)) else "" for at in places
        )
        review = _review(f"{source}, row {number}", change_id, status, note, fingerprint)
        mark = review_mark(review.status, review.note)
        # A row that nobody touched must not undo what someone has reviewed since.
        if mark != (exported or ("" if reviewer else Status.UNREVIEWED)):
            if not change_id:
                raise UserError(f"{source}, row {number}: a review has no change_id.")
            yield review


def _review(source: str, change_id: str, status: str, note: str, fingerprint: str) -> Review:
    if status.lower() not in _SPELLINGS:
        raise UserError(
            f'{source}: "{status[:100]}" is no review status.',
            "Use accepted, flagged or unreviewed. Nothing was stored.",
        )
    return Review(change_id, _SPELLINGS[status.lower()], note or None, fingerprint or None)
