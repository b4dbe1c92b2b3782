"""Puts the changes of a finished pairing in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

from ..model.changes import Change
from ..model.regions import Region
from .furniture import Furniture
from .pairing.links import Link, Pairing
from .pairing.moved_blocks import moved_blocks
from .prose import Prose
from .restacking import as_layout
from .tables import Tables

_Placed = tuple[int, Change]  # by its offset in the after side


def describe(pairing: Pairing, gaps: Sequence[Region], tables: Tables) -> list[Change]:
    """In the after side's order. A removal stands where it fell."""
    furniture = Furniture(pairing, gaps)
    text = list(_Walk(pairing, Prose(pairing, furniture), tables).changes(gaps))
    placed = sorted([*furniture.changes(), *text], key=itemgetter(0))
    return [change for _, change in pairing.work.each(placed)]


class _Walk:
    def __init__(self, pairing: Pairing, prose: Prose, tables: Tables) -> None:
        self._pairing, self._prose, self._tables = pairing, prose, tables

    def changes(self, gaps: Sequence[Region]) -> Iterator[_Placed]:
        pairing, work = self._pairing, self._pairing.work
        in_place = [pairing.in_order(gap) for gap in work.each(gaps)]
        arrivals = self._arrivals({link.a_first for links in in_place for link in links}, gaps)
        for (i, a_last, j, b_last), links in zip(gaps, in_place, strict=True):
            for link in work.each(links):
                if i < link.a_first or j < link.b_first:
                    yield from self._between(Region(i, link.a_first, j, link.b_first), arrivals)
                if link.edits:
                    yield from self._linked(link, "modified")
                i, j = link.a_last, link.b_last
            if i < a_last or j < b_last:
                yield from self._between(Region(i, a_last, j, b_last), arrivals)

    def _arrivals(self, staying: set[int], gaps: Sequence[Region]) -> dict[int, Link]:
        """What moved, by its first passage in the after side."""
        rows, others = list[Link](), list[Link]()
        for i, link in self._pairing.work.each(self._pairing.a_links.items()):
            if i == link.a_first and i not in staying:
                (rows if self._tables.owns(link) else others).append(link)
        return {link.b_first: link for link in (*rows, *moved_blocks(self._pairing, others, gaps))}

    def _between(self, span: Region, arrivals: dict[int, Link]) -> Iterator[_Placed]:
        pairing = self._pairing
        for i in pairing.work.each(span.olds):
            if i not in pairing.a_links:
                yield from self._lone(i, "removed", span.new_start)
        for j in pairing.work.each(span.news):
            if j in arrivals:
                yield from self._linked(arrivals[j], "moved")
            elif j not in pairing.b_links:
                yield from self._lone(j, "added", j)

    def _linked(self, link: Link, kind: str) -> Iterator[_Placed]:
        row = self._tables.linked(link, kind)
        place = self._pairing.after.starts[link.b_first]
        for change in [row] if row else map(self._tables.labelled, self._prose.linked(link, kind)):
            place = change.after_start or place
            is_restacked = link.a_first in self._pairing.restacked and kind == "modified"
            yield place, as_layout(change) if is_restacked else change

    def _lone(self, index: int, kind: str, after_index: int) -> Iterator[_Placed]:
        row = self._tables.lone(index, kind)
        place = self._pairing.after.starts[after_index]
        for change in [row] if row else map(self._tables.labelled, self._prose.lone(index, kind)):
            yield change.after_start or place, change
