"""Which passages of the gaps answer to which: the state that the pairing rules fill in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from ...align.chain import heaviest_chain
from ...model.regions import Region
from ...model.structure import METADATA
from ...text.normalize import ink
from ...work import Work
from ..leads import Leads
from ..side import Side
from ..words.edits import matching_share, word_edits

# So much at the end of a passage, such as "; and", can match by chance.
CHANCE_END = 12
# Text that reads alike can differ a little in size, by its hyphens, quotes and blanks.
SIZE_SLACK = 0.9


class Link(NamedTuple):
    """A span of passages on each side. Edits are spans of the two excerpts."""

    a_first: int
    a_last: int
    b_first: int
    b_last: int
    edits: list[Region]
    confidence: float

    @property
    def is_one_to_one(self) -> bool:
        return self.a_last - self.a_first == 1 == self.b_last - self.b_first


class Pairing:
    """Links may cross. Which of them count as moves is settled last, by `in_order`."""

    def __init__(self, before: Side, after: Side, work: Work) -> None:
        self.before, self.after, self.work = before, after, work
        self.leads = Leads(before, after), Leads(after, before)
        self.a_links: dict[int, Link] = {}
        self.b_links: dict[int, Link] = {}
        self.settled: set[int] = set()  # Before passages whose links no rule may alter: rows.
        self.restacked: set[int] = set()  # The first before passage of each such link.
        self._measured: dict[tuple[int, int], Link] = {}

    def measure(self, a_first: int, a_last: int, b_first: int, b_last: int) -> Link:
        if self.before.values[a_first:a_last] == self.after.values[b_first:b_last]:
            return Link(a_first, a_last, b_first, b_last, [], 1.0)
        old, new = self.before.excerpt(a_first, a_last)[1], self.after.excerpt(b_first, b_last)[1]
        edits = word_edits(old, new, self.work)
        return Link(a_first, a_last, b_first, b_last, edits, matching_share(old, new, edits))

    def candidate(self, i: int, j: int) -> Link:
        """Remembered, because a pair that one rule turns down is often tried by the next."""
        if (i, j) not in self._measured:
            link = self.measure(i, i + 1, j, j + 1)
            if _is_metadata(self.before, i) != _is_metadata(self.after, j):
                link = link._replace(confidence=0.0)  # A file's title is not the text's.
            self._measured[i, j] = link
        return self._measured[i, j]

    def close_link(self, i: int, j: int, confidence: float) -> Link | None:
        """Their link, if it has that confidence. Their sizes alone often show that it has not."""
        if (i, j) not in self._measured:
            shorter, longer = sorted((ink(self.before.text(i)), ink(self.after.text(j))))
            if 2 * shorter < SIZE_SLACK * confidence * (shorter + longer):
                return None
        link = self.candidate(i, j)
        return link if link.confidence >= confidence else None

    def add(self, link: Link) -> None:
        a_first, a_last, b_first, b_last, _, _ = link
        for i in range(a_first, a_last):
            self.a_links[i] = link
        for j in range(b_first, b_last):
            self.b_links[j] = link
        self.work.spend(2 + (a_last - a_first) // 4)

    def remove(self, link: Link) -> None:
        for i in range(link.a_first, link.a_last):
            del self.a_links[i]
        for j in range(link.b_first, link.b_last):
            del self.b_links[j]

    def are_free(self, i: int, j: int) -> bool:
        return i not in self.a_links and j not in self.b_links

    def free(self, gaps: Sequence[Region]) -> tuple[list[int], list[int]]:
        """The passages of each side that have no link yet."""
        olds = self._unlinked([gap.olds for gap in gaps], self.a_links)
        return olds, self._unlinked([gap.news for gap in gaps], self.b_links)

    def _unlinked(self, spans: list[range], links: dict[int, Link]) -> list[int]:
        indexes = spans[0] if len(spans) == 1 else chain.from_iterable(spans)
        return list(filterfalse(links.__contains__, self.work.each(indexes)))

    def links(self, gap: Region) -> list[Link]:
        """Those whose before side is in the gap."""
        find = self.a_links.get
        indexes = self.work.each(gap.olds)
        return [link for i in indexes if (link := find(i)) and link.a_first == i]

    def in_order(self, gap: Region) -> list[Link]:
        i, a_last, j, b_last = gap
        if a_last - i == 1:  # As in most gaps.
            link = self.a_links.get(i)
            return [link] if link and j <= link.b_first < b_last else []
        if i == a_last or j == b_last:
            return []
        return self.ordered([link for link in self.links(gap) if j <= link.b_first < b_last])

    def ordered(self, links: list[Link]) -> list[Link]:
        """Of links in before order, those with the most text that are in after order too."""
        if len(links) < 2:
            return links
        weights = [self.before.size(link.a_first, link.a_last) for link in self.work.each(links)]
        kept = heaviest_chain([link.b_first for link in links], weights, self.work)
        return [links[index] for index in kept]

    def open_parts(self, gaps: Iterable[Region]) -> list[Region]:
        """What the links that are in order leave of the gaps, where both sides have some."""
        parts = []
        for gap in self.work.each(gaps):
            i, a_last, j, b_last = gap
            for link in self.in_order(gap):
                if i < link.a_first and j < link.b_first:
                    parts.append(Region(i, link.a_first, j, link.b_first))
                i, j = link.a_last, link.b_last
            if i < a_last and j < b_last:
                parts.append(Region(i, a_last, j, b_last))
        return parts


def _is_metadata(side: Side, index: int) -> bool:
    start = side.starts[index]
    block = side.cut.blocks.at(METADATA, start)
    return block is not None and block.end >= start + len(side.text(index).rstrip())
