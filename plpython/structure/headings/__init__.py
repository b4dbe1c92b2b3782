"""Finds headings and nests them into an outline."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count

from ...grammar.contents import MOST_PASSAGES_OF_AN_ENTRY, is_contents_title, leads_to_page
from ...grammar.definitions import definitions_in
from ...model.outline import Outline
from ...model.structure import CONTENTS, FURNITURE, HEADING, LEAD_IN, METADATA, NOTE, TABLE, Blocks
from ...work import Work
from .nesting import NUMBERED, Heading, parents
from .recognition import styled_heading
from .run_in import run_in_heading
from .screening import screened

_CHUNK = 50_000


def cited_headings(
    starts: Sequence[int],
    order: Sequence[int],
    recognized: Mapping[int, Heading],
    blanked: Callable[[int], str],
    known: Blocks,
    work: Work,
) -> dict[int, Heading]:
    """By their offsets, in order.

    `recognized` is keyed as `order` names distinct passages. A reader's headings outrank it.
    """
    found: dict[int, Heading] = {}
    for first in range(0, len(order) if recognized else 0, _CHUNK):
        chunk = order[first : first + _CHUNK]
        for place in compress(count(first), map(recognized.__contains__, chunk)):
            found[place] = recognized[order[place]]
        work.spend(len(chunk) // 10)
    for block in work.each(known.of(LEAD_IN), 8):
        place = bisect_right(starts, block.start) - 1
        if block.start < starts[-1] and place not in found:
            text, offset = blanked(place), starts[place]
            opens = not text[: block.start - offset].strip()
            if opens and (heading := run_in_heading(text, block.end - offset)):
                found[place] = heading
    _drop_within(found, known, (TABLE,), starts, blanked, work)
    for block in work.each(known.of(HEADING), 5):
        if block.start < starts[-1]:
            place = bisect_right(starts, block.start) - 1
            text = blanked(place)
            is_whole = block.end >= starts[place] + len(text.rstrip())
            found[place] = styled_heading(text, block.attributes["level"], is_whole)
    _drop_within(found, known, (CONTENTS, NOTE, FURNITURE, METADATA), starts, blanked, work)
    _drop_entries(found, blanked, len(order), work)
    found = screened(found)
    _drop_items_of_definitions(found, blanked)
    return {starts[place]: heading for place, heading in found.items()}


def outline_of(cited: Mapping[int, Heading], work: Work) -> Outline:
    headings = list(cited.values())
    return Outline(list(cited), parents(headings, work), [heading.title for heading in headings])


def _drop_within(
    found: dict[int, Heading],
    known: Blocks,
    kinds: Sequence[str],
    starts: Sequence[int],
    blanked: Callable[[int], str],
    work: Work,
) -> None:
    """Drops the headings whose words begin and end in a block of these kinds."""
    for block in work.each([block for kind in kinds for block in known.of(kind)], 3):
        places = range(bisect_right(starts, block.start) - 1, bisect_left(starts, block.end))
        for place in filter(found.__contains__, work.each(places)):
            first = starts[place + 1] - len(blanked(place).lstrip())
            if block.start <= first <= block.end - len(found[place].title):
                del found[place]


def _drop_entries(
    found: dict[int, Heading], blanked: Callable[[int], str], passages: int, work: Work
) -> None:
    """Under a title such as "Contents", nothing up to the last dot leader is a heading."""
    for title in sorted(place for place in found if is_contents_title(found[place].title)):
        last = place = title
        while title in found and place - last < MOST_PASSAGES_OF_AN_ENTRY and place + 1 < passages:
            place += 1
            work.spend(10)
            last = place if leads_to_page(blanked(place)) else last
        for entry in range(title + 1, last + 1):
            found.pop(entry, None)


def _drop_items_of_definitions(found: dict[int, Heading], blanked: Callable[[int], str]) -> None:
    """A list that a definition opens is part of it. As a heading, its last item would hold the
    next definition."""
    style = None
    for place, heading in list(found.items()):
        if heading.rank == NUMBERED and heading.number in ("1", "A", "I") and place:
            above = blanked(place - 1).rstrip()
            opens_list = above.endswith((":", "—", "-")) and definitions_in(above)
            style = heading.style if opens_list and place - 1 not in found else None
        if heading.style == style:
            del found[place]
        else:
            style = None
