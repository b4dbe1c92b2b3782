"""A stored version's body, furniture and passages, for the functions and views that show them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ..model.outline import Outline
from ..structure.furniture.rules import RULE_NAMES
from .database import Database
from .packing import unpack
from .versions import load


def body(plpy: Any, tenant: str, version_id: int) -> str:
    _, layout, store = load(Database(plpy), tenant, version_id)
    passages = store.fetch(set(layout.passage_ids))
    return "".join([passages[passage_id][0] for passage_id in layout.passage_ids])


def ignored_spans(plpy: Any, tenant: str, version_id: int) -> list[tuple[int, int, str]]:
    _, layout, store = load(Database(plpy), tenant, version_id)
    furniture = store.furniture(set(layout.passage_ids))
    return [
        (start + spans[at], start + spans[at + 1], RULE_NAMES[spans[at + 2]])
        for passage_id, start in zip(layout.passage_ids, layout.starts, strict=False)
        if (spans := furniture.get(passage_id))
        for at in range(0, len(spans), 3)
    ]


def places(
    passage_ids: bytes, starts: bytes, page_starts: bytes, outline: str
) -> Iterator[tuple[int, int, int, int, int, str | None]]:
    offsets, pages, headings = unpack(starts), unpack(page_starts), Outline.from_json(outline)
    for index, passage_id in enumerate(unpack(passage_ids)):
        start, end = offsets[index : index + 2]
        page = bisect_right(pages, start) + 1
        yield index + 1, passage_id, start, end, page, headings.section_at(start)
