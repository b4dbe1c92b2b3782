"""Differences that are not edits of words: of markup, and of whole tables."""

from __future__ import annotations

from typing import NamedTuple


class MarkupChange(NamedTuple):
    attribute: str
    old_value: str | None
    new_value: str | None
    text: str | None  # The words that it applies to, shortened.
    occurrences: int
    before_start: int | None
    before_end: int | None
    before_page: int | None
    after_start: int | None
    after_end: int | None
    after_page: int | None
    section: str | None


class TableChange(NamedTuple):
    kind: str  # such as column_added or rows_reordered
    table_label: str | None
    column_label: str | None
    before_label: str | None  # What a renamed column or table was called.
    description: str  # One sentence.
    before_start: int | None
    before_page: int | None
    after_start: int | None
    after_page: int | None
    section: str | None
