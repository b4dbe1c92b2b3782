"""Joins the passages that moved together into one block."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...model.regions import Region
from .links import Link, Pairing

NEIGHBOUR_CONFIDENCE = 0.5
# A block stays one change over this many passages that were added to it or left behind.
LONGEST_BRIDGE = 2


def moved_blocks(pairing: Pairing, moved: list[Link], gaps: Sequence[Region]) -> Iterator[Link]:
    """Each block takes the place of its links in the pairing."""
    if not moved:
        return
    a_open, b_open = map(set, pairing.free(gaps))
    block: list[Link] = []
    for link in sorted([*moved, *_neighbours(pairing, moved, a_open, b_open)]):
        pairing.work.spend(3)
        if block:
            olds, news = (
                range(block[-1].a_last, link.a_first),
                range(block[-1].b_last, link.b_first),
            )
            is_near = news.start <= news.stop and max(len(olds), len(news)) <= LONGEST_BRIDGE
            if not (is_near and a_open.issuperset(olds) and b_open.issuperset(news)):
                yield _joined(pairing, block)
                block = []
        block.append(link)
    yield _joined(pairing, block)


def _neighbours(
    pairing: Pairing, moved: list[Link], a_open: set[int], b_open: set[int]
) -> Iterator[Link]:
    """A heading or a short item proves nothing alone, but goes along with its text."""
    for link in pairing.work.each(sorted(moved)):
        for i, j, step in ((link.a_first - 1, link.b_first - 1, -1), (link.a_last, link.b_last, 1)):
            while i in a_open and j in b_open:
                neighbour = pairing.close_link(i, j, NEIGHBOUR_CONFIDENCE)
                if not neighbour:
                    break
                pairing.add(neighbour)
                a_open.remove(i)
                b_open.remove(j)
                yield neighbour
                i, j = i + step, j + step


def _joined(pairing: Pairing, block: list[Link]) -> Link:
    if len(block) == 1:
        return block[0]
    link = pairing.measure(block[0].a_first, block[-1].a_last, block[0].b_first, block[-1].b_last)
    pairing.add(link)
    return link
