"""Reads as much of a pair's two versions as its report needs."""

from __future__ import annotations

from collections import Counter

from pgredline.engine.grammar.cells import MULTILINE
from pgredline.engine.model.structure import HEADER_ROW, NOTE, ROW, TABLE, Block, Blocks
from pgredline.reports.model import Version
from pgredline.reports.queries import Connection, rows, tuples
from pgredline.reports.typesetting import Typesetting
from pgredline.reports.unwrapping import Unwrapper

_FURNITURE = "SELECT start_offset, end_offset, rule FROM redline.ignored_spans(%s, %s) ORDER BY 1"
_BLOCKS = """
SELECT start_offset, end_offset, kind, coalesce(attributes, '{}') FROM redline.blocks(%s, %s, %s)
WHERE %s OR kind <> 'row' OR attributes ?| '{cells,spans}'
"""
# Each passage's start, and its section if it is the first of it.
_PASSAGES = """
SELECT * FROM (
    SELECT start_offset, nullif(section, lag(section) OVER (ORDER BY start_offset)) AS section
    FROM redline.passages WHERE version_id = %s AND tenant = %s
) AS passages WHERE %s OR section IS NOT NULL ORDER BY 1
"""


def load_version(connection: Connection, tenant: str, version_id: int) -> Version:
    where = "tenant = %s AND version_id = %s"
    return rows(connection, Version, "versions", where, (tenant, version_id))[0]


def add_text(
    connection: Connection, tenant: str, version: Version, *, whole: bool, sections: bool
) -> None:
    key = version.version_id, tenant
    furniture = tuples(connection, _FURNITURE, key)
    passages = tuples(connection, _PASSAGES, (*key, whole)) if whole or sections else []
    version.set_aside = Counter(rule for _, _, rule in furniture)
    version.typesetting = Typesetting(
        [(start, end) for start, end, _ in furniture], [start for start, _ in passages if whole]
    )
    version.sections = {start: section for start, section in passages if section}
    blocks = tuples(connection, _BLOCKS, (*key, [TABLE, NOTE], False))
    styles = {attributes.get("style") for _, _, kind, attributes in blocks if kind == TABLE}
    if styles:  # Listing rows takes much longer. Only its block says where a row of lines ends.
        is_every_row = not styles.isdisjoint(MULTILINE)
        blocks += tuples(connection, _BLOCKS, (*key, [HEADER_ROW, ROW], is_every_row))
    version.blocks = Blocks(map(Block._make, blocks))
    if whole:
        version.body = _body(connection, tenant, version)


def share_spelling(connection: Connection, tenant: str, *versions: Version) -> None:
    unwrapper = Unwrapper(
        version.typesetting.mask(version.body or _body(connection, tenant, version), 0)
        for version in versions
    )
    for version in versions:
        version.typesetting.unwrapper = unwrapper


def add_files(connection: Connection, tenant: str, *versions: Version) -> None:
    for version in versions:
        query, key = "SELECT redline.file(%s, %s) AS file", (version.version_id, tenant)
        version.file = connection.execute(query, key, binary=True).fetchall()[0]["file"]


def _body(connection: Connection, tenant: str, version: Version) -> str:
    return str(
        tuples(connection, "SELECT redline.body(%s, %s)", (version.version_id, tenant))[0][0]
    )
