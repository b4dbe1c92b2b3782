"""A pair's stored rows. The fields before any default are columns of the public views."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from pgredline.engine.model.structure import HEADER_ROW, TABLE, Blocks
from pgredline.reports.file_pairs import is_file_pair
from pgredline.reports.typesetting import Typesetting, one_line

SECTION_SEPARATOR = " > "
OCR = "ocr"  # The topic of the key change that sums up recognition noise.
REPEATED = "repeated"  # The fold of a change whose edits were all shown before.


class Edit(NamedTuple):
    change_id: str
    ordinal: int
    category: str
    removed: str
    inserted: str
    before_start: int
    before_end: int
    before_page: int
    before_line: int | None
    after_start: int
    after_end: int
    after_page: int
    after_line: int | None
    row_label: str | None
    column_label: str | None
    removed_words: str
    inserted_words: str


class Figure(NamedTuple):
    change_id: str
    ordinal: int
    edit_ordinal: int | None  # None in a passage that was added or removed whole
    kind: str
    row_label: str | None
    old_text: str | None
    new_text: str | None
    old_value: Decimal | None
    new_value: Decimal | None
    old_date: date | None
    new_date: date | None
    difference: Decimal | None
    unit: str | None
    column_label: str | None
    before_column_label: str | None
    table_label: str | None
    percent: Decimal | None


@dataclass(slots=True, eq=False, repr=False)
class Change:
    change_id: str
    fingerprint: str
    ordinal: int
    kind: str
    category: str
    section: str | None
    confidence: float | None
    low_confidence: bool
    before_start: int | None
    before_end: int | None
    before_page: int | None
    before_line: int | None
    after_start: int | None
    after_end: int | None
    after_page: int | None
    after_line: int | None
    review_status: str
    review_note: str | None
    reviewed_by: str | None
    reviewed_at: datetime | None
    fold: str | None
    pages: list[int] | None  # where a change of furniture is made, if on several
    note_label: str | None
    # The details, which a streamed report holds for only some changes at a time.
    before_text: str | None = None
    after_text: str | None = None
    before_words: str | None = None
    after_words: str | None = None
    edits: list[Edit] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return innermost(self.section)


class KeyChange(NamedTuple):
    rank: int
    topic: str
    reason: str
    removed: str
    inserted: str
    lead: str
    trail: str
    occurrences: int
    section: str | None
    page: int | None
    line: int | None
    change_ids: list[str]


class MarkupChange(NamedTuple):
    ordinal: int
    attribute: str
    old_value: str | None
    new_value: str | None
    text: str | None
    occurrences: int
    before_start: int | None
    before_end: int | None
    before_page: int | None
    after_start: int | None
    after_end: int | None
    after_page: int | None
    section: str | None


class TableChange(NamedTuple):
    ordinal: int
    kind: str
    table_label: str | None
    column_label: str | None
    before_label: str | None
    description: str
    before_start: int | None
    before_page: int | None
    after_start: int | None
    after_page: int | None
    section: str | None


class ProvisionChange(NamedTuple):
    ordinal: int
    kind: str
    section: str | None
    before_section: str | None
    title: str | None
    before_title: str | None
    depth: int
    before_page: int | None
    after_page: int | None
    change_ids: list[str]


class DefinitionChange(NamedTuple):
    ordinal: int
    term: str
    kind: str
    change_id: str
    use_count: int
    sections: list[str]


@dataclass(slots=True, eq=False, repr=False)
class Version:
    version_id: int
    document: str
    label: str | None
    filed_on: date | None
    characters: int
    page_count: int
    file_name: str | None
    file_sha256: str | None
    body_sha256: str
    warnings: str | None
    withdrawn_reason: str | None
    reader: str | None
    reader_edition: int | None
    recognized: bool
    read_options: dict[str, str] | None
    typesetting: Typesetting = field(default_factory=Typesetting)
    # These are loaded only where the report needs them.
    set_aside: dict[str, int] = field(default_factory=dict)  # pieces of furniture, by rule
    blocks: Blocks = field(default_factory=Blocks)  # tables, their special rows, and notes
    sections: dict[int, str] = field(default_factory=dict)  # by their first passage's start
    body: str = ""
    file: bytes | None = None

    @property
    def name(self) -> str:
        return self.label or self.file_name or f"version {self.version_id}"

    def is_title_row(self, offset: int | None) -> bool:
        """Whether it is in a table, but above its header."""
        if offset is None or not (table := self.blocks.at(TABLE, offset)):
            return False
        headers = self.blocks.overlapping(HEADER_ROW, table.start, table.end)
        return bool(headers) and offset < headers[0].start

    def cite(self, page: int | None, line: int | None = None) -> str:
        """Empty where the version has neither pages nor numbered lines."""
        parts = [f"p. {page}"] if page and self.page_count > 1 else []
        return ", ".join([*parts, f"line {line}"] if line else parts)


class Pair(NamedTuple):
    tenant: str
    document: str
    proceeding: str | None
    pair_id: int
    before_version: int
    after_version: int
    revision: int
    status: str
    reason: str | None
    change_count: int | None
    degraded: bool | None
    engine_version: int | None
    finished_at: datetime | None
    markup_change_count: int | None


class Notice(NamedTuple):
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}"


@dataclass(slots=True, eq=False, repr=False)
class Report:
    pair: Pair
    before: Version
    after: Version
    attention: list[str]  # what is wrong elsewhere in the document
    all_changes: list[Change] = field(default_factory=list)
    # These six hold what passed the filter that `selection` describes.
    changes: list[Change] = field(default_factory=list)
    key_changes: list[KeyChange] = field(default_factory=list)
    markup_changes: list[MarkupChange] = field(default_factory=list)
    table_changes: list[TableChange] = field(default_factory=list)
    provision_changes: list[ProvisionChange] = field(default_factory=list)
    definition_changes: list[DefinitionChange] = field(default_factory=list)
    selection: str = ""
    unfolded: Collection[str] = ()  # the folds that the user has opened
    origins: dict[str, str] = field(default_factory=dict)  # the section that each move left
    recurring: dict[tuple[str, str], int] = field(default_factory=dict)  # how often an edit is made
    with_details: Callable[[list[Change]], Iterable[Change]] = iter
    author: str | None = None  # of tracked changes and annotations
    for_sending: bool = False
    remarks: list[Notice] = field(default_factory=list)  # what came up while rendering

    @property
    def compared(self) -> bool:
        return self.pair.status == "done"

    @property
    def differs(self) -> bool:
        return bool(self.changes or self.markup_changes or self.table_changes)

    @property
    def title(self) -> str:
        if is_file_pair(self.pair.document):
            return self.after.file_name or self.pair.document
        return self.pair.document

    def cite(self, place: Change | Edit) -> str:
        """On the after side, if there is one."""
        if place.after_start is None:
            old = self.before.cite(place.before_page, place.before_line)
            return old and f"old {old}"
        return self.after.cite(place.after_page, place.after_line)


def innermost(section: str | None) -> str:
    """The last heading of a section's path."""
    return one_line((section or "").rpartition(SECTION_SEPARATOR)[2])
