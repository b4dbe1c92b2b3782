"""Finds a row, a definition or a section that both sides add, though at different points."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from operator import attrgetter

from ...grammar.definitions import definitions_in
from ...grammar.labels import caption
from ...model.structure import TABLE, Block
from ...structure.headings.recognition import is_only_title
from ...work import Work
from ..counterparts import Body, passages_of
from .amendments import Amendment
from .row_names import RowNames


def namesakes(
    base: Body, ours: Sequence[Amendment], theirs: Sequence[Amendment], work: Work
) -> Iterator[tuple[list[Amendment], list[Amendment]]]:
    """A name that the base's table has already is no key, so rows may well share it."""
    our_names, their_names = (_by_name(base, own, work) for own in (ours, theirs))
    rows, known = RowNames(base), dict[int, set[str | None]]()
    for name, (one, *more) in work.each(our_names.items()):
        others = their_names.get(name, [])
        if more or len(others) != 1 or one.start == others[0].start:
            continue
        if one.row and (table := _table_at(base, one.start)):
            if table.start not in known:
                span = work.each(passages_of(base.cut, table.start, table.end), 20)
                known[table.start] = {rows.at(base.cut.starts[index]) for index in span}
            if one.row in known[table.start]:
                continue
        own, other = _with_its_text(one, ours), _with_its_text(others[0], theirs)
        # The same section at two points is no agreement, as other text may come under it.
        if not one.depth or [a.text for a in own] != [a.text for a in other]:
            yield own, other


def _with_its_text(first: Amendment, side: Sequence[Amendment]) -> list[Amendment]:
    """A heading has what is added after it at the same point, up to the next heading."""
    if not first.depth:
        return [first]
    after = bisect_right(side, first.ordinal, key=attrgetter("ordinal"))
    following = map(side.__getitem__, range(after, len(side)))
    own = takewhile(lambda a: (a.kind, a.start, a.depth) == ("added", first.start, 0), following)
    return [first, *own]


def _by_name(
    base: Body, amendments: Sequence[Amendment], work: Work
) -> dict[Hashable, list[Amendment]]:
    named: dict[Hashable, list[Amendment]] = {}
    for amendment in work.each([a for a in amendments if a.kind == "added"], 20):
        name: Hashable = None
        if amendment.row:
            table = _table_at(base, amendment.start)
            name = table and (TABLE, table.start, amendment.row)
        elif definitions := definitions_in(amendment.text):
            name = base.cut.outline.heading_at(amendment.start - 1), definitions[0].term
        elif amendment.depth and amendment.section and _brings_text(amendment, amendments):
            parent, _, title = amendment.section.rpartition(" > ")
            name = caption(title) and (parent, caption(title))
        if name:
            named.setdefault(name, []).append(amendment)
    return named


def _brings_text(heading: Amendment, side: Sequence[Amendment]) -> bool:
    """A heading alone only divides the base's text."""
    title = (heading.section or "").rpartition(" > ")[2]
    return len(_with_its_text(heading, side)) > 1 or not is_only_title(heading.text, title)


def _table_at(base: Body, point: int) -> Block | None:
    """The one that has the passage before a point, or else the one after it."""
    start = base.cut.starts[passages_of(base.cut, max(point - 1, 0), point).start]
    return next(iter(base.cut.blocks.overlapping(TABLE, start, point + 1)), None)
