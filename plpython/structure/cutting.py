"""Everything that ingest learns about a body, with each distinct passage listed once."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate, pairwise

from ..model.outline import Outline
from ..model.structure import CONTENTS, HEADER_ROW, NOTE, ROW, TABLE, Block, Blocks
from ..model.versions import Cut, Passage
from ..text.normalize import HASH_BYTES, mask
from ..work import Work
from .contents import find_contents
from .furniture.rules import by_passage, set_aside_furniture
from .headings import cited_headings, outline_of
from .headings.nesting import Heading
from .headings.recognition import heading_of
from .notes import placed_notes
from .pages import SetAside
from .passages.flow import flow_of
from .passages.segment import passages_of
from .tables import find_rows, find_tables

_CHUNK = 50_000


class Cutting:
    """Distinct passages are spans of the body, not copies, so a version is in memory once."""

    def __init__(self, body: str) -> None:
        self._body = body
        self.raw_hashes: list[bytes] = []  # of each distinct passage
        self.order = array("I")  # the body's passages, as indexes of distinct ones
        self.starts = array("I", [0])
        self.page_starts: list[int] = []
        self.blocks = Blocks()
        self.outline = Outline([], [], [])
        self._indexes: dict[bytes, int] = {}
        self._first_starts, self._lengths = array("I"), array("I")
        self.ignored: dict[int, Sequence[int]] = {}
        self._headings: dict[int, Heading] = {}

    def passage(self, index: int) -> Passage:
        start = self._first_starts[index]
        return self._body[start : start + self._lengths[index]], self.ignored.get(index, ())

    def length(self, index: int) -> int:
        return self._lengths[index]

    def in_order(self, values: Sequence[int], work: Work) -> array[int]:
        """Spreads one value per distinct passage over the body's passages."""
        spread = array("I")
        for first in range(0, len(self.order), _CHUNK):
            spread.fromlist([values[index] for index in self.order[first : first + _CHUNK]])
            work.spend(_CHUNK // 20)
        return spread

    def add(self, texts: Sequence[str], furniture: Sequence[SetAside], work: Work) -> None:
        """The next passages, as the flow has them. `furniture` is the whole body's, in order."""
        body, starts = self._body, list(accumulate(map(len, texts), initial=self.starts.pop()))
        if not body.startswith("".join(texts), starts[0]):
            texts = [body[a:b] for a, b in pairwise(starts)]
        passages: list[str | tuple[str, tuple[int, ...]]] = list(texts)
        for place, ignored in by_passage(furniture, starts):
            passages[place] = texts[place], ignored
        known = dict(zip(passages, starts, strict=False))
        for passage, start in known.items():
            raw, ignored = (passage, ()) if isinstance(passage, str) else passage
            known[passage] = self._index(raw, ignored, start)
        work.spend(3 * len(known) + len(passages) // 4)
        self.order.fromlist(list(map(known.__getitem__, passages)))
        self.starts.fromlist(starts)

    def blanked(self, place: int) -> str:
        return mask(*self.passage(self.order[place]))

    def recognize_headings(self, tables: Sequence[Block], work: Work) -> None:
        """In each distinct passage that stands outside the tables."""
        indexes, first = set[int](), 0
        for table in work.each(tables, 3):
            indexes.update(self.order[first : bisect_right(self.starts, table.start)])
            first = max(0, bisect_right(self.starts, table.end) - 1)
        indexes.update(self.order[first:] if first else range(len(self.raw_hashes)))
        for index in work.each(indexes, 4):
            raw, ignored = self.passage(index)
            if heading := heading_of(mask(raw, ignored) if ignored else raw):
                self._headings[index] = heading

    def headings(self, known: Blocks, work: Work) -> dict[int, Heading]:
        return cited_headings(self.starts, self.order, self._headings, self.blanked, known, work)

    def as_cut(self, passage_ids: Sequence[int], value_ids: Sequence[int]) -> Cut:
        return Cut(passage_ids, value_ids, self.starts, self.page_starts, self.outline, self.blocks)

    def _index(self, raw: str, ignored: Sequence[int], start: int) -> int:
        digest = raw_hash(raw, ignored)
        index = self._indexes.get(digest)
        if index is None:
            index = self._indexes[digest] = len(self.raw_hashes)
            self.raw_hashes.append(digest)
            self._first_starts.append(start)
            self._lengths.append(len(raw))
            if ignored:
                self.ignored[index] = ignored
        return index


def raw_hash(raw: str, ignored: Sequence[int]) -> bytes:
    content = f"{raw}\0{list(ignored)}" if ignored else raw
    return sha256(content.encode()).digest()[:HASH_BYTES]


def cut(body: str, blocks: Sequence[Block], work: Work) -> Cutting:
    cutting = Cutting(body)
    blanked, furniture, blocks, cutting.page_starts, seams = set_aside_furniture(
        body, Blocks(blocks), work
    )
    flow, breaks = flow_of(blanked, seams, work)
    del blanked
    known = Blocks(blocks)
    blocks = [block for block in known if block.kind != NOTE]
    blocks += find_rows(flow, known, work)
    known = Blocks([*blocks, *known.of(NOTE)])
    blocks += placed_notes(flow, seams, known, work)
    for batch in passages_of(flow, breaks, Blocks(blocks), work):
        cutting.add(batch, furniture, work)
    del furniture
    known, starts = Blocks(blocks), cutting.starts
    cutting.recognize_headings(known.of(TABLE), work)
    headings = cutting.headings(known, work)
    found = find_contents(flow, starts, cutting.blanked, headings, work)
    if contents := [block for block in found if not known.overlapping(CONTENTS, *block[:2])]:
        known = Blocks(blocks := blocks + contents)
        if any(known.at(CONTENTS, start) for start in work.each(headings)):
            headings = cutting.headings(known, work)
    cutting.outline = outline_of(headings, work)
    tables = find_tables(body, starts, cutting.order, cutting.blanked, known, cutting.outline, work)
    others = (block for block in blocks if block.kind not in (TABLE, HEADER_ROW, ROW))
    cutting.blocks = Blocks([*others, *tables])
    return cutting
