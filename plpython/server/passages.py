"""Stores a document's distinct passages once, and fetches them by id."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from struct import iter_unpack

from ..model.versions import Passage
from ..structure.cutting import Cutting
from ..text.normalize import norm_hash
from ..work import Work
from .database import Database, Row
from .packing import integer_array

# Batches bound memory, and the time that passes without a chance to cancel.
BATCH_ROWS = 10_000
BATCH_CHARACTERS = 1_000_000

_FIND_RAW = "SELECT redline_private.find_passages($1::text, $2::bigint, $3::bytea) AS found"
_FIND_VALUE = "SELECT redline_private.find_values($1::text, $2::bigint, $3::bytea) AS found"
_INSERT = """
INSERT INTO redline_private.passages (
    tenant, document_id, passage_id, value_id, raw_hash, ignored, raw)
SELECT $1::text, $2::bigint, unnest($3::int4[]), unnest($4::int4[]), unnest($5::bytea[]),
       unnest($6::text[])::int4[], unnest($7::text[])
"""
_COUNT = """
UPDATE redline_private.documents SET passage_count = $3::int4
WHERE tenant = $1::text AND document_id = $2::bigint
"""
_BY_ID = """
SELECT stored.* FROM unnest($3::int4[], $4::int4[]) AS run (first, last),
LATERAL (
    SELECT passage_id, {} FROM redline_private.passages
    WHERE tenant = $1::text AND document_id = $2::bigint AND passage_id BETWEEN first AND last
    LIMIT ALL
) AS stored
"""
_TEXTS = _BY_ID.format("raw, ignored")
_FURNITURE = _BY_ID.format("ignored")
_NORM_HASHES = _BY_ID.format("norm_hash")
_FETCH_ROWS = 2_000


class PassageStore:
    def __init__(self, db: Database, tenant: str, document_id: int) -> None:
        self._db, self._key = db, (tenant, document_id)

    def add(self, cutting: Cutting, stored_count: int, work: Work) -> tuple[list[int], list[int]]:
        """The passage id and value id of each distinct passage. The document must be locked."""
        hashes = cutting.raw_hashes
        passage_ids, value_ids = [0] * len(hashes), [0] * len(hashes)
        if stored_count:
            for index, passage_id, value_id in self._find(_FIND_RAW, hashes):
                passage_ids[index], value_ids[index] = passage_id, value_id
        count = stored_count
        for batch in _batches(cutting, [i for i, known in enumerate(passage_ids) if not known]):
            new_ids = list(range(count + 1, count + len(batch) + 1))
            values = self._insert(cutting, batch, new_ids, work)
            for index, passage_id, value_id in zip(batch, new_ids, values, strict=True):
                passage_ids[index], value_ids[index] = passage_id, value_id
            count += len(batch)
        self._db.rows(_COUNT, *self._key, count)
        return passage_ids, value_ids

    def fetch(self, passage_ids: Collection[int]) -> dict[int, Passage]:
        return {
            row["passage_id"]: (row["raw"], row["ignored"] or ())
            for row in self._by_id(_TEXTS, passage_ids)
        }

    def furniture(self, passage_ids: Collection[int]) -> dict[int, Sequence[int]]:
        rows = self._by_id(_FURNITURE, passage_ids)
        return {row["passage_id"]: row["ignored"] for row in rows if row["ignored"]}

    def norm_hashes(self, passage_ids: Collection[int]) -> dict[int, bytes]:
        return {r["passage_id"]: r["norm_hash"] for r in self._by_id(_NORM_HASHES, passage_ids)}

    def _insert(self, cutting: Cutting, batch: list[int], ids: list[int], work: Work) -> list[int]:
        passages = list(map(cutting.passage, batch))
        # The value id goes in with the row, so it needs the hash before the column has it.
        hashes = []
        for raw, ignored in passages:
            hashes.append(norm_hash(raw, ignored))
            work.spend(3 + len(raw) // 64)
        known = {hashes[index]: value for index, _, value in self._find(_FIND_VALUE, hashes)}
        values = list(map(known.setdefault, hashes, ids))
        self._db.rows(
            _INSERT,
            *(*self._key, ids, values, [cutting.raw_hashes[index] for index in batch]),
            [integer_array(ignored) if ignored else None for _, ignored in passages],
            [raw for raw, _ in passages],
        )
        return values

    def _find(self, query: str, hashes: Sequence[bytes]) -> Iterator[tuple[int, int, int]]:
        for first in range(0, len(hashes), BATCH_ROWS):
            packed = b"".join(hashes[first : first + BATCH_ROWS])
            found = self._db.rows(query, *self._key, packed)[0]["found"]
            for index, passage_id, value_id in iter_unpack(">iii", found or b""):
                yield first + index, passage_id, value_id

    def _by_id(self, query: str, passage_ids: Collection[int]) -> Iterator[Row]:
        wanted = sorted(passage_ids)
        for first in range(0, len(wanted), _FETCH_ROWS):
            yield from self._db.rows(query, *self._key, *_runs(wanted[first : first + _FETCH_ROWS]))


def _runs(ids: list[int]) -> tuple[list[int], list[int]]:
    """The first and last of each run of consecutive ids, which takes one search of the index."""
    breaks = [pair for pair in pairwise(ids) if pair[0] + 1 != pair[1]]
    return [ids[0], *(first for _, first in breaks)], [*(last for last, _ in breaks), ids[-1]]


def _batches(cutting: Cutting, indexes: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    characters = 0
    for index in indexes:
        batch.append(index)
        characters += cutting.length(index)
        if len(batch) >= BATCH_ROWS or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
