"""Finds a row or a definition that both sides add, though at different points."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from ...grammar.definitions import definitions_in
from ...model.structure import TABLE, Block
from ...work import Work
from ..counterparts import Body, passages_of
from .amendments import Amendment
from .row_names import RowNames


def namesakes(
    base: Body, ours: Sequence[Amendment], theirs: Sequence[Amendment], work: Work
) -> Iterator[tuple[Amendment, Amendment]]:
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
        yield one, others[0]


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
        if name:
            named.setdefault(name, []).append(amendment)
    return named


def _table_at(base: Body, point: int) -> Block | None:
    """The one that has the passage before a point, or else the one after it."""
    start = base.cut.starts[passages_of(base.cut, max(point - 1, 0), point).start]
    return next(iter(base.cut.blocks.overlapping(TABLE, start, point + 1)), None)
