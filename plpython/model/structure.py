"""What is known about a body beside its text: from a reader, or by inference."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

STRUCTURE_FORMAT = 1

# Each kind is followed by its attributes. All of them are optional but a heading's level.
HEADING = "heading"  # level, from 1 to 9
PARAGRAPH = "paragraph"
TABLE = "table"  # label. Each of its lines is a row, so only a special row needs its own block.
# cells: [start, end] of each, from the row's start, where " | " alone does not part them rightly.
# spans: how many columns each cell covers, where one covers several.
ROW, HEADER_ROW = "row", "header_row"
# A footnote or an endnote, on lines of its own. label: as printed. continued: it is the rest of
# the note before it. interrupts, which is inferred: a paragraph goes on after it.
NOTE = "note"
# role: head, foot, page_number or line_number. section: from 1. section_start: the offset at
# which that begins. Once cut, each line has its own block, with its text.
FURNITURE = "furniture"
CONTENTS = "contents"  # A table of contents.
LEAD_IN = "lead_in"  # Emphasized words that open a paragraph, and may be its caption.
# These may lie within a line, and an edit of them alone is layout.
MARK = "mark"  # role: bullet, note_mark or clause_number
METADATA = "metadata"  # role: file, page_marker or side_note
RECOGNIZED = "recognized"  # Text that came from OCR.

BLOCK_KINDS = frozenset(
    (
        HEADING,
        PARAGRAPH,
        TABLE,
        ROW,
        HEADER_ROW,
        NOTE,
        FURNITURE,
        CONTENTS,
        LEAD_IN,
        MARK,
        METADATA,
        RECOGNIZED,
    )
)

_START, _END = attrgetter("start"), attrgetter("end")


class Block(NamedTuple):
    start: int
    end: int
    kind: str
    attributes: Mapping[str, Any] = {}


class Markup(NamedTuple):
    """Something outside the words, such as a link's target. A picture has an empty span."""

    start: int
    end: int
    attribute: str
    value: str


class Structure(NamedTuple):
    """What a reader sends. The blocks of the text that it leaves unnamed are inferred."""

    blocks: Sequence[Block] = ()
    markup: Sequence[Markup] | None = None  # None where the format has none, as in plain text

    @classmethod
    def from_option(cls, option: Mapping[str, Any]) -> Structure:
        markup = option.get("markup")
        return cls(
            [Block(*block) for block in option.get("blocks") or ()],
            None if markup is None else [Markup(*item) for item in markup],
        )

    def as_option(self) -> dict[str, Any]:
        return {"format": STRUCTURE_FORMAT, "blocks": self.blocks, "markup": self.markup}


class Blocks:
    """A version's blocks by kind. Blocks of one kind do not overlap."""

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self._by_kind: dict[str, list[Block]] = {}
        for block in sorted(blocks, key=_START):
            self._by_kind.setdefault(block.kind, []).append(block)

    @classmethod
    def from_json(cls, text: str) -> Blocks:
        return cls(map(Block._make, json.loads(text)))

    def to_json(self) -> str:
        return json.dumps(list(self), ensure_ascii=False, separators=(",", ":"))

    def __iter__(self) -> Iterator[Block]:
        for blocks in self._by_kind.values():
            yield from blocks

    def of(self, kind: str) -> Sequence[Block]:
        return self._by_kind.get(kind, ())

    def at(self, kind: str, offset: int) -> Block | None:
        found = kind in self._by_kind and self.overlapping(kind, offset, offset + 1)
        return found[0] if found else None

    def overlapping(self, kind: str, start: int, end: int) -> Sequence[Block]:
        blocks = self._by_kind.get(kind)
        if not blocks:
            return ()
        return blocks[bisect_right(blocks, start, key=_END) : bisect_left(blocks, end, key=_START)]
