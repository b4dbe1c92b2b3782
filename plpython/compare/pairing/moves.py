"""Pairs passages that changed place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...model.regions import Region
from ...model.structure import TABLE
from .links import Link, Pairing

# Shorter text recurs by chance. Up to the second length it moves only if it is unique.
SHORTEST_MOVE = 6
LONG_MOVE = 200
SHORTEST_EDITED_MOVE = 30
# An edited passage needs a closer match far away than in its own place.
MOVE_CONFIDENCE, LONG_MOVE_CONFIDENCE = 0.75, 0.6
# A move breaks up a pair in place only if it matches this much better.
MARGIN = 0.15


def unique_twins(pairing: Pairing, gaps: Sequence[Region]) -> dict[int, int]:
    """The free passages that each version has once, by their place in the before side."""
    before, after, work = pairing.before, pairing.after, pairing.work
    olds, news = pairing.free(gaps)
    places = {after.values[j]: j for j in work.each(news)}
    twins = {i: places[before.values[i]] for i in work.each(olds) if before.values[i] in places}
    return {i: j for i, j in work.each(twins.items()) if before.is_unique(i) and after.is_unique(j)}


def pair_exact_moves(
    pairing: Pairing, gaps: Sequence[Region], twins: Mapping[int, int]
) -> list[Link]:
    """Returns the short ones that must wait, as their own gaps may explain them better."""
    before, work = pairing.before, pairing.work
    twins = {i: j for i, j in work.each(twins.items()) if pairing.are_free(i, j)}
    if not twins:
        return []
    olds, news = pairing.free(gaps)
    a_open, b_open, b_twins = set(olds), set(news), set(twins.values())
    a_contested: set[int] = set()
    b_contested: set[int] = set()
    for gap in work.each(gaps, 3):
        a_span, b_span = gap.olds, gap.news
        a_contested.update(() if b_twins.issuperset(b_span) else a_span)
        b_contested.update(() if all(map(twins.__contains__, a_span)) else b_span)

    doubtful = []
    for i, j in work.each(twins.items(), 4):
        if i not in a_open or j not in b_open:
            continue
        link = _widest_block(pairing, i, j, a_open, b_open)
        if before.size(link.a_first, link.a_last) < LONG_MOVE:
            text = before.excerpt(link.a_first, link.a_last)[1]
            if not before.cut.blocks.at(TABLE, before.starts[i]):
                if len(text) < SHORTEST_MOVE or not any(map(str.isalpha, text)):
                    continue
                if i in a_contested or j in b_contested:
                    doubtful.append(link)
                    continue
        pairing.add(link)
    return doubtful


def _widest_block(pairing: Pairing, i: int, j: int, a_open: set[int], b_open: set[int]) -> Link:
    """The equal passages around two twins, which are taken out of the open sets."""
    a_values, b_values = pairing.before.values, pairing.after.values
    reach = []
    for x, y, step in ((i, j, 1), (i - 1, j - 1, -1)):
        while x in a_open and y in b_open and a_values[x] == b_values[y]:
            a_open.remove(x)
            b_open.remove(y)
            x, y = x + step, y + step
            pairing.work.spend(1)
        reach.append(x - i)
    return Link(i + reach[1] + 1, i + reach[0], j + reach[1] + 1, j + reach[0], [], 1.0)


def pair_doubtful_moves(pairing: Pairing, blocks: Sequence[Link]) -> None:
    """A heading that ran into its paragraph has not moved to the table of contents."""
    twins = [
        (i, i + block.b_first - block.a_first)
        for block in pairing.work.each(blocks)
        for i in range(block.a_first, block.a_last)
    ]
    b_twins = {j for _, j in twins}
    for i, _ in pairing.work.each(twins, 4):
        link = pairing.a_links.get(i)
        if link and _is_open(pairing, link) and link.b_first in b_twins:
            pairing.remove(link)  # Two lookalikes that changed places.
    for i, j in pairing.work.each(twins, 4):
        _relink(pairing, Link(i, i + 1, j, j + 1, [], 1.0))


def pair_edited_moves(pairing: Pairing, partners: Mapping[int, Sequence[int]]) -> None:
    before, after = pairing.before, pairing.after
    found = []
    for i, likely in pairing.work.each(partners.items()):
        for j in likely:
            size = min(before.size(i, i + 1), after.size(j, j + 1))
            if size < SHORTEST_EDITED_MOVE or not _may_relink(pairing, i, j, 1.0):
                continue
            is_long = size >= LONG_MOVE
            if is_long or (before.is_unique(i) and after.is_unique(j)):
                link = pairing.close_link(
                    i, j, LONG_MOVE_CONFIDENCE if is_long else MOVE_CONFIDENCE
                )
                found += [link] if link else []
    for link in pairing.work.each(sorted(found, key=lambda link: -link.confidence), 4):
        _relink(pairing, link)


def _relink(pairing: Pairing, link: Link) -> None:
    if _may_relink(pairing, link.a_first, link.b_first, link.confidence):
        for links, index in ((pairing.a_links, link.a_first), (pairing.b_links, link.b_first)):
            if index in links:
                pairing.remove(links[index])
        pairing.add(link)


def _is_open(pairing: Pairing, link: Link) -> bool:
    return link.is_one_to_one and link.a_first not in pairing.settled


def _may_relink(pairing: Pairing, i: int, j: int, confidence: float) -> bool:
    return all(
        link is None or (_is_open(pairing, link) and link.confidence + MARGIN <= confidence)
        for link in (pairing.a_links.get(i), pairing.b_links.get(j))
    )
