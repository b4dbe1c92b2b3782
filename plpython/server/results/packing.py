"""A change's edits and figures as literals of redline_private.edit[] and figure[].

The same literals are hashed, so their form never changes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...model.changes import Change

if TYPE_CHECKING:
    from decimal import Decimal

# The removed and inserted words of an edit, or the two texts of a change, without furniture.
Words = tuple[str | None, str | None]
NO_WORDS: Words = None, None


def packed_edits(change: Change, words: Sequence[Words]) -> str | None:
    """`words` is empty, or has an entry for each edit."""
    records = []
    for number, edit in enumerate(change.edits):
        category, a, b, a_page, a_line, c, d, b_page, b_line, removed, inserted, row, column = edit
        own_words = ",".join(map(_quoted, words[number])) if words else ","
        records.append(
            f'"({category},{a},{b},{a_page},{_plain(a_line)},{c},{d},{b_page},{_plain(b_line)},'
            f"{_quoted(removed)},{_quoted(inserted)},{_quoted(row)},{_quoted(column)},"
            f'{own_words})"'
        )
    return _array(records)


def packed_figures(change: Change) -> str | None:
    records = []
    for figure in change.figures:
        edit, kind, old, new, was, now, old_date, new_date, step, unit = figure[:10]
        page, line = figure_place(change, edit)
        records.append(
            f'"({"" if edit is None else edit + 1},{kind},{_quoted(old)},{_quoted(new)},'
            f"{numeric(was)},{numeric(now)},{old_date or ''},{new_date or ''},{numeric(step)},"
            f"{_quoted(unit)},{_quoted(figure.row_label)},{_quoted(figure.column_label)},"
            f"{_quoted(figure.before_column_label)},{_quoted(figure.table_label)},"
            f'{page},{_plain(line)})"'
        )
    return _array(records)


def figure_place(change: Change, edit: int | None) -> tuple[int | None, int | None]:
    """Its page and printed line."""
    if edit is not None:
        return change.edits[edit].after_page, change.edits[edit].after_line
    if change.after_page is None:
        return change.before_page, change.before_line
    return change.after_page, change.after_line


def numeric(value: Decimal | None) -> str:
    """As a numeric column keeps it: with neither an exponent nor the sign of zero."""
    return "" if value is None else format(value or abs(value), "f")


def _plain(number: int | None) -> int | str:
    return "" if number is None else number


def _quoted(text: str | None) -> str:
    """A field of a record within an array, so escaped twice."""
    if text is None:
        return ""
    if '"' in text or "\\" in text:
        text = text.replace("\\", "\\\\\\\\").replace('"', '\\\\\\"')
    return f'\\"{text}\\"'


def _array(records: list[str]) -> str | None:
    return f"{{{','.join(records)}}}" if records else None
