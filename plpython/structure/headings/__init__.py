"""Finds headings and nests them into an outline."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count

from ...model.outline import Outline
from ...model.structure import HEADING, Blocks
from ...work import Work
from .nesting import Heading, parents
from .recognition import styled_heading
from .screening import screened

_CHUNK = 50_000


def build_outline(
    starts: Sequence[int],
    order: Sequence[int],
    recognized: Mapping[int, Heading],
    blanked: Callable[[int], str],
    known: Blocks,
    work: Work,
) -> Outline:
    """`recognized` is keyed as `order` names distinct passages. A reader's headings outrank it."""
    found: dict[int, Heading] = {}
    for first in range(0, len(order) if recognized else 0, _CHUNK):
        chunk = order[first : first + _CHUNK]
        for place in compress(count(first), map(recognized.__contains__, chunk)):
            found[place] = recognized[order[place]]
        work.spend(len(chunk) // 10)
    for block in work.each(known.of(HEADING), 5):
        if block.start < starts[-1]:
            place = bisect_right(starts, block.start) - 1
            found[place] = styled_heading(blanked(place), block.attributes["level"])
    found = screened(found)
    headings = list(found.values())
    titles = [heading.title for heading in headings]
    return Outline([starts[place] for place in found], parents(headings, work), titles)
