"""A stored cut of a version, stamped with the rules that made it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from ...model.outline import Outline
from ...model.structure import Blocks
from ...model.versions import Cut, Passage
from ..database import Database, Row
from ..packing import unpack
from . import margins
from .passages import PassageStore

# The first release stored its running lines where later ones store blocks.
FIRST_RULES = 1

COLUMNS = {
    **{"rules": "int4", "passage_ids": "bytea", "value_ids": "bytea", "starts": "bytea"},
    **{"page_starts": "bytea", "outline": "text", "blocks": "text", "margins": "bytea"},
}

Fetch = Callable[[Collection[int]], Mapping[int, Passage]]


def insert_cut(db: Database, tenant: str, version_id: int, row: Row) -> None:
    columns = {"tenant": "text", "version_id": "bigint", **COLUMNS}
    db.insert("cuts", columns, {**row, "tenant": tenant, "version_id": version_id})


def cut_of(row: Row, store: PassageStore) -> tuple[Cut, Fetch]:
    passage_ids, fetch = passages_of(row, store)
    cut = Cut(
        passage_ids,
        unpack(row["value_ids"]),
        unpack(row["starts"]),
        unpack(row["page_starts"]),
        Outline.from_json(row["outline"]),
        Blocks() if row["rules"] == FIRST_RULES else Blocks.from_json(row["blocks"]),
    )
    return cut, fetch


def passages_of(row: Row, store: PassageStore) -> tuple[Sequence[int], Fetch]:
    """Where there are margins, one stored text has several forms, so its place is its id."""
    stored_ids, packed_margins = unpack(row["passage_ids"]), row["margins"]
    if packed_margins is None:
        return stored_ids, store.fetch
    all_margins = cache(lambda: margins.expanded(packed_margins))

    def fetch(places: Collection[int]) -> dict[int, Passage]:
        stored = store.fetch({stored_ids[place] for place in places})
        passages = {}
        for place in places:
            passage, margin = stored[stored_ids[place]], all_margins()[place]
            passages[place] = margins.put_back(passage[0], margin) if margin else passage
        return passages

    return range(len(stored_ids)), fetch


def joined_text(passage_ids: Sequence[int], fetch: Fetch) -> str:
    passages = fetch(set(passage_ids))
    return "".join([passages[passage_id][0] for passage_id in passage_ids])
