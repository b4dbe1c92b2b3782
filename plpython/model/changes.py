"""A change, with its edits and figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from datetime import date
    from decimal import Decimal

LOW_CONFIDENCE = 0.5
# Unrelated prose shares about a quarter of its characters, so a poorer pair proves no descent.
RELATED = 0.3

Place = tuple[int, int, int, int | None]  # start, end, page and printed line


class Edit(NamedTuple):
    category: str
    before_start: int
    before_end: int
    before_page: int
    before_line: int | None
    after_start: int
    after_end: int
    after_page: int
    after_line: int | None
    removed: str
    inserted: str
    row_label: str | None = None
    column_label: str | None = None


class FigureChange(NamedTuple):
    edit: int | None  # The index of the first edit that touches it; None in a whole passage.
    kind: str  # amount, percentage, duration, date or number.
    old_text: str | None
    new_text: str | None
    old_value: Decimal | None
    new_value: Decimal | None
    old_date: date | None
    new_date: date | None
    difference: Decimal | None  # New less old, in days for dates. None if the units differ.
    unit: str | None
    row_label: str | None = None
    column_label: str | None = None
    before_column_label: str | None = None
    table_label: str | None = None


class Change(NamedTuple):
    kind: str
    category: str
    section: str | None
    confidence: float | None
    before_start: int | None
    before_end: int | None
    before_page: int | None
    before_line: int | None
    after_start: int | None
    after_end: int | None
    after_page: int | None
    after_line: int | None
    before_text: str | None
    after_text: str | None
    edits: Sequence[Edit] = ()
    figures: Sequence[FigureChange] = ()
    # The texts with their furniture blanked, so with the same offsets. None if they have none.
    before_blanked: str | None = None
    after_blanked: str | None = None
    pages: Sequence[int] | None = None  # Where a change of furniture is made, if on several.
    note_label: str | None = None  # The number of the footnote or endnote that it is in.

    @classmethod
    def one_sided(
        cls,
        kind: str,
        category: str,
        section: str | None,
        place: Place,
        text: str,
        figures: Sequence[FigureChange] = (),
        blanked: str | None = None,
    ) -> Change:
        heading, nowhere = (kind, category, section, None), (None, None, None, None)
        if kind == "removed":
            return cls(*heading, *place, *nowhere, text, None, (), figures, blanked)
        return cls(*heading, *nowhere, *place, None, text, (), figures, None, blanked)
