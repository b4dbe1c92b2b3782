"""A stored version's body, furniture, passages and blocks, for the functions that show them."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ..model.structure import CONTENTS, HEADER_ROW, HEADING, NOTE, PARAGRAPH, ROW, TABLE, Block
from ..model.versions import Cut, Passage
from ..portfolio.clauses import wording
from ..structure.furniture.rules import RULE_NAMES
from ..text.normalize import mask
from .database import Database
from .versions import StoredVersion, load, load_stored

_BATCH = 2_000
# The kinds that are given passage by passage. Blocks of the others are given as they are.
_PASSAGE_KINDS = frozenset((HEADING, PARAGRAPH, ROW, HEADER_ROW, CONTENTS))


def body(plpy: Any, tenant: str, version_id: int) -> str:
    return load_stored(Database(plpy), tenant, version_id).body()


def ignored_spans(plpy: Any, tenant: str, version_id: int) -> list[tuple[int, int, str]]:
    return [
        (start + spans[at], start + spans[at + 1], RULE_NAMES[spans[at + 2]])
        for start, (_, spans) in _in_order(load(Database(plpy), tenant, version_id))
        for at in range(0, len(spans), 3)
    ]


def passages(plpy: Any, tenant: str, version_id: int) -> Iterator[tuple[object, ...]]:
    version = load_stored(Database(plpy), tenant, version_id)
    cut, hashes = version.cut, version.norm_hashes()
    for index, (start, (raw, ignored)) in enumerate(_in_order(version)):
        digest, words = hashes[cut.value_ids[index]].hex(), wording(raw, ignored)
        yield index + 1, start, start + len(raw), *place_of(cut, start), raw, digest, words


def blocks(
    plpy: Any, tenant: str, version_id: int, kinds: list[str] | None
) -> Iterator[tuple[object, ...]]:
    version = load(Database(plpy), tenant, version_id)
    cut = version.cut
    found = [block for block in cut.blocks if block.kind not in _PASSAGE_KINDS]
    if kinds is None or _PASSAGE_KINDS.intersection(kinds):
        found += _passage_blocks(version)
    for start, end, kind, attributes in sorted(found, key=lambda block: (block.start, -block.end)):
        if kinds is None or kind in kinds:
            yield start, end, kind, json.dumps(attributes), *place_of(cut, start)


def place_of(cut: Cut, offset: int) -> tuple[int, str | None]:
    """The page and the section."""
    return bisect_right(cut.page_starts, offset) + 1, cut.outline.section_at(offset)


def _passage_blocks(version: StoredVersion) -> Iterator[Block]:
    """From each passage's first word to its last. A note's passages have the note's block."""
    cut = version.cut
    for first, passage in _in_order(version):
        text = mask(*passage).rstrip()
        start, end = first + len(text) - len(text.lstrip()), first + len(text)
        if text and not cut.blocks.at(NOTE, start):
            yield _with_kind(cut, first, start, end)


def _with_kind(cut: Cut, first: int, start: int, end: int) -> Block:
    for kind in (HEADER_ROW, ROW):
        if rows := cut.blocks.overlapping(kind, start, end):
            # Its attributes count offsets from its own start.
            is_whole = len(rows) == 1 and rows[0].start >= first
            return rows[0] if is_whole else Block(start, end, kind)
    if cut.blocks.overlapping(TABLE, start, end):
        return Block(start, end, ROW)
    for kind in (CONTENTS, HEADING, PARAGRAPH):
        if named := cut.blocks.overlapping(kind, start, end):
            return Block(start, end, kind, named[0].attributes)
    section_at = cut.outline.section_at
    return Block(start, end, PARAGRAPH if section_at(first - 1) == section_at(start) else HEADING)


def _in_order(version: StoredVersion) -> Iterator[tuple[int, Passage]]:
    """Each passage with its start."""
    ids, starts = version.cut.passage_ids, version.cut.starts
    for first in range(0, len(ids), _BATCH):
        batch = ids[first : first + _BATCH]
        fetched = version.fetch(set(batch))
        yield from zip(
            starts[first : first + _BATCH], map(fetched.__getitem__, batch), strict=False
        )
