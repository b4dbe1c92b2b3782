"""Everything that ingest learns about a body, with each distinct passage listed once."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate

from ..model.outline import Outline
from ..model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ..model.versions import Cut, Passage
from ..text.normalize import HASH_BYTES, mask
from ..work import Work
from .furniture.line_numbers import may_have_line_numbers
from .furniture.page_labels import counting_labels
from .furniture.rules import set_aside_furniture
from .headings import build_outline
from .headings.recognition import Heading, heading_of
from .pages import pages_of
from .passages.segment import paged_passages, plain_passages
from .tables import find_tables

_CHUNK = 50_000


class Cutting:
    """Distinct passages are spans of the body, not copies, so a version is in memory once."""

    def __init__(self, body: str) -> None:
        self._body = body
        self.raw_hashes: list[bytes] = []  # of each distinct passage
        self.order = array("i")  # the body's passages, as indexes of distinct ones
        self.starts = array("i", [0])
        self.page_starts: list[int] = []
        self.blocks = Blocks()
        self.outline = Outline([], [], [])
        self._indexes: dict[bytes, int] = {}
        self._first_starts, self._lengths = array("i"), array("i")
        self._ignored: dict[int, Sequence[int]] = {}
        self.headings: dict[int, Heading] = {}

    def passage(self, index: int) -> Passage:
        start = self._first_starts[index]
        return self._body[start : start + self._lengths[index]], self._ignored.get(index, ())

    def length(self, index: int) -> int:
        return self._lengths[index]

    def in_order(self, values: Sequence[int], work: Work) -> array[int]:
        """Spreads one value per distinct passage over the body's passages."""
        spread = array("i")
        for first in range(0, len(self.order), _CHUNK):
            spread.fromlist([values[index] for index in self.order[first : first + _CHUNK]])
            work.spend(_CHUNK // 20)
        return spread

    def add_plain(self, passages: list[str], work: Work) -> None:
        starts = list(accumulate(map(len, passages), initial=self.starts.pop()))
        known = dict(zip(passages, starts, strict=False))
        for raw, start in known.items():
            known[raw] = self._index(raw, raw, (), start)
        work.spend(4 * len(known) + len(passages) // 4)
        self.order.fromlist([known[raw] for raw in passages])
        self.starts.fromlist(starts)

    def add_paged(self, start: int, blanked: str, ignored: Sequence[int]) -> None:
        end = start + len(blanked)
        self.order.append(self._index(self._body[start:end], blanked, ignored, start))
        self.starts.append(end)

    def blanked(self, place: int) -> str:
        return mask(*self.passage(self.order[place]))

    def as_cut(self, passage_ids: Sequence[int], value_ids: Sequence[int]) -> Cut:
        return Cut(passage_ids, value_ids, self.starts, self.page_starts, self.outline, self.blocks)

    def _index(self, raw: str, blanked: str, ignored: Sequence[int], start: int) -> int:
        digest = raw_hash(raw, ignored)
        index = self._indexes.get(digest)
        if index is None:
            index = self._indexes[digest] = len(self.raw_hashes)
            self.raw_hashes.append(digest)
            self._first_starts.append(start)
            self._lengths.append(len(raw))
            if ignored:
                self._ignored[index] = ignored
            if heading := heading_of(blanked):
                self.headings[index] = heading
        return index


def raw_hash(raw: str, ignored: Sequence[int]) -> bytes:
    content = f"{raw}\0{list(ignored)}" if ignored else raw
    return sha256(content.encode()).digest()[:HASH_BYTES]


def cut(body: str, blocks: Sequence[Block], work: Work) -> Cutting:
    cutting = Cutting(body)
    labels = counting_labels(body, work)
    if labels or "\f" in body or may_have_line_numbers(body):
        pages = list(pages_of(body, labels, work))
        cutting.page_starts = [p.starts[-1] for p in pages if p.lines[-1].endswith("\f")]
        blocks = [*blocks, *set_aside_furniture(pages, labels, work)]
        for start, blanked, ignored in paged_passages(pages, work):
            cutting.add_paged(start, blanked, ignored)
            work.spend(8)
    else:
        for passages in plain_passages(body, work):
            cutting.add_plain(passages, work)
    known, starts = Blocks(blocks), cutting.starts
    cutting.outline = build_outline(
        starts, cutting.order, cutting.headings, cutting.blanked, known, work
    )
    tables = find_tables(body, starts, cutting.blanked, known, cutting.outline, work)
    others = (block for block in blocks if block.kind not in (TABLE, HEADER_ROW, ROW))
    cutting.blocks = Blocks([*others, *tables])
    return cutting
