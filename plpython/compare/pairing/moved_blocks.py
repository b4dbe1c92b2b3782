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
                yield from _joined_by_section(pairing, block)
                block = []
        block.append(link)
    yield from _joined_by_section(pairing, block)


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


def _joined_by_section(pairing: Pairing, block: list[Link]) -> Iterator[Link]:
    """A change is filed where it starts, so it starts anew at a heading over edited text."""
    after, outline = pairing.after, pairing.after.cut.outline
    part = block[:1]
    for link in pairing.work.each(block[1:], 3):
        section = outline.heading_at(after.starts[link.b_first])
        start = outline.starts[section] if section >= 0 else -1
        is_bridged = (part[-1].a_last, part[-1].b_last) != (link.a_first, link.b_first)
        is_edited = is_bridged or (link.edits and after.starts[link.b_first] > start)
        if is_edited and start > after.starts[part[0].b_first] and link.b_first in after.main:
            above, part = _parted(pairing, part, after.passages_in(start, start + 1).start)
            yield _joined(pairing, above)
        part.append(link)
    yield _joined(pairing, part)


def _parted(pairing: Pairing, block: list[Link], j: int) -> tuple[list[Link], list[Link]]:
    """At an after passage, or else at the end of the edited link that holds it."""
    above = [link for link in block if link.b_first < j]
    below, last = block[len(above) :], above[-1]
    i = last.a_first + j - last.b_first
    if j < last.b_last and (
        pairing.before.values[last.a_first : last.a_last]
        == pairing.after.values[last.b_first : last.b_last]
    ):
        above[-1] = last._replace(a_last=i, b_last=j)
        below.insert(0, last._replace(a_first=i, b_first=j))
    return above, below


def _joined(pairing: Pairing, block: list[Link]) -> Link:
    if len(block) == 1:
        return block[0]
    link = pairing.measure(block[0].a_first, block[-1].a_last, block[0].b_first, block[-1].b_last)
    pairing.add(link)
    return link
