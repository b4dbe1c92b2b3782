"""What happened to whole tables and sheets."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from ...align.chain import heaviest_chain
from ...model.events import TableChange
from ...work import Work
from ..pairing.links import Link
from .matching import Match
from .shape import Event
from .table import Table


def table_change(event: Event, old: Table | None, new: Table | None) -> TableChange:
    kind, column, before_label, description = event
    table = new or old
    assert table is not None
    label = table.sheet if kind.startswith("sheet") else table.label
    before, after = _place(old), _place(new)
    section = table.side.section_at(table.start)
    return TableChange(kind, label, column, before_label, description, *before, *after, section)


def _place(table: Table | None) -> tuple[int | None, int | None]:
    return (table.start, table.side.page(table.start)) if table else (None, None)


def sheet_partners(matches: Sequence[Match]) -> list[tuple[Table, Table]]:
    """The first table of each sheet that both versions have, in the old order."""
    pairs = [(old, new) for old, new, _, is_main in matches if is_main and old.sheet and new.sheet]
    partners, taken = [], set[tuple[int, str | None]]()
    for old, new in sorted(pairs, key=lambda pair: pair[0].sheet != pair[1].sheet):
        if taken.isdisjoint(sheets := ((0, old.sheet), (1, new.sheet))):
            taken.update(sheets)
            partners.append((old, new))
    return sorted(partners, key=lambda pair: pair[0].number)


def sheet_events(partners: list[tuple[Table, Table]], work: Work) -> Iterator[TableChange]:
    staying = set(heaviest_chain([new.number for _, new in partners], [1] * len(partners), work))
    for place, (old, new) in enumerate(partners):
        if old.sheet != new.sheet:
            sentence = f"Sheet “{old.sheet}” is now “{new.sheet}”."
            yield table_change(("sheet_renamed", None, old.sheet, sentence), old, new)
        if place not in staying:
            sentence = f"Sheet “{new.sheet}” changed its place."
            yield table_change(("sheet_moved", None, None, sentence), old, new)


def lone_tables(
    kind: str,
    tables: Sequence[Table],
    links: Mapping[int, Link],
    kept_sheets: Collection[str | None],
) -> Iterator[TableChange]:
    """The sheets, and the tables with a header, that are `added` or `removed` whole."""
    said = set(kept_sheets)
    for table in tables:
        body = [row.passage for row in table.body()]
        is_whole = len(body) + len(table.headers) + len(table.repeats) >= table.size
        if not is_whole or any(map(links.__contains__, body)):
            continue
        sides = (None, table) if kind == "added" else (table, None)
        if table.sheet and table.sheet not in said:
            said.add(table.sheet)
            sentence = f"Sheet “{table.sheet}” was {kind}."
            yield table_change((f"sheet_{kind}", None, None, sentence), *sides)
        elif table.has_header and body and (not table.sheet or table.sheet in kept_sheets):
            rows = "1 row" if len(body) == 1 else f"{len(body):,} rows"
            sentence = f"A table of {rows} was {kind}."
            yield table_change((f"table_{kind}", None, None, sentence), *sides)
