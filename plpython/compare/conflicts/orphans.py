"""Finds text that one side puts into a part of the base that the other side takes away."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ...grammar.labels import bullet_end, is_item, label_at
from ...model.structure import TABLE
from ...work import Work
from ..counterparts import Body, passages_of
from .amendments import Amendment

Span = tuple[int, int]


def orphans(
    base: Body, own: Sequence[Amendment], others: Sequence[Amendment], work: Work
) -> Iterator[tuple[Amendment, Span]]:
    """Each such arrival, with as much of what was taken away as it belongs to."""
    runs, seen = _taken(base, others, work), set[int]()
    moves = {(other.start, other.destination) for other in others if other.kind == "moved"}
    for amendment in work.each(own if runs else (), 5):
        point = amendment.start if amendment.kind == "added" else amendment.destination
        if point is None or point in seen or amendment.category == "furniture":
            continue
        seen.add(point)  # The first passage at a point says where they all belong.
        at = bisect_left(runs, (point, 0)) - 1
        if at < 0 or point > runs[at][1] or (amendment.start, point) in moves:
            continue
        start, end = runs[at]
        owner = _owner(base, amendment, point, start, work)
        if point < end or owner >= start:
            section = base.cut.outline.heading_at(point - 1)
            following = base.cut.outline.starts[section + 1 : section + 2]
            yield amendment, (max(start, owner), min([end, *following]))


def _taken(base: Body, amendments: Sequence[Amendment], work: Work) -> list[Span]:
    """The runs of whole passages that a side removed or moved, with what parts them."""
    runs: list[Span] = []
    for amendment in work.each(sorted(amendments, key=lambda amendment: amendment.start), 5):
        if amendment.kind in ("removed", "moved") and amendment.category != "furniture":
            span = passages_of(base.cut, amendment.start, amendment.end)
            start, end = base.cut.starts[span.start], base.cut.starts[span.stop]
            if runs and (start <= runs[-1][1] or _is_blank(base, runs[-1][1], start)):
                start, end = runs[-1][0], max(end, runs.pop()[1])
            runs.append((start, end))
    return runs


def _is_blank(base: Body, start: int, end: int) -> bool:
    """As a passage is that holds only furniture."""
    return len(passages_of(base.cut, start, end)) == 1 and base.text(start, end).isspace()


def _owner(base: Body, arrival: Amendment, point: int, limit: int, work: Work) -> int:
    """Where the table, list or section starts that an arrival continues, or -1."""
    cut = base.cut
    above = passages_of(cut, limit, point)
    if arrival.row and (tables := cut.blocks.overlapping(TABLE, cut.starts[above[-1]], point)):
        return tables[-1].start
    for index in work.each(above[::-1] if _is_item(arrival.text) else (), 10):
        text = base.text(cut.starts[index], cut.starts[index + 1]).rstrip()
        if text.endswith((":", "—")):
            return cut.starts[index]
        if not _is_item(text):
            break
    section = cut.outline.heading_at(point - 1)
    while arrival.depth and cut.outline.depth(section) >= arrival.depth:
        section = cut.outline.parents[section]
    return cut.outline.starts[section] if section >= 0 else -1


def _is_item(text: str) -> bool:
    label = label_at(text)
    return is_item(label) if label else bullet_end(text) is not None
