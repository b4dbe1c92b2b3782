"""Cuts the text of a version that an earlier release stored, by today's rules."""

from __future__ import annotations

import json

from ...model.structure import Block
from ...structure.cutting import Cutting, cut
from ...work import Work
from ..database import Database
from ..given_structure import LOWEST_LEVEL, heading_block

_SOURCE = """
SELECT v.reader, v.reader_blocks, c.outline
FROM redline_private.versions AS v JOIN redline_private.cuts AS c USING (tenant, version_id)
WHERE tenant = $1::text AND version_id = $2::bigint ORDER BY c.rules LIMIT 1
"""
_READERS_WITHOUT_HEADINGS = ("text", "csv")


def cut_again(db: Database, tenant: str, version_id: int, body: str, work: Work) -> Cutting:
    source = db.rows(_SOURCE, tenant, version_id)[0]
    if source["reader_blocks"] is not None:
        return cut(body, list(map(Block._make, json.loads(source["reader_blocks"]))), work)

    # Release 0.1 kept its reader's headings only in the outline, among those that it inferred.
    cutting = cut(body, (), work)
    headings = _first_headings(source["outline"], body)
    section_at = cutting.outline.section_at
    is_any_lost = any(section_at(h.start - 1) == section_at(h.end - 1) for h in headings)
    if is_any_lost and source["reader"] not in _READERS_WITHOUT_HEADINGS:
        return cut(body, headings, work)
    return cutting


def _first_headings(outline: str, body: str) -> list[Block]:
    starts, parents, _ = json.loads(outline)
    levels: list[int] = []
    for parent in parents:
        levels.append(min(levels[parent] + 1, LOWEST_LEVEL) if parent >= 0 else 1)
    blocks = (heading_block(body, *heading) for heading in zip(starts, levels, strict=True))
    return list({block.end: block for block in blocks}.values())
