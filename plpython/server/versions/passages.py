"""Stores a document's distinct passages once, and fetches them by id.

Ids are consecutive. They start at 1, or after the last one that was purged.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, count, groupby, repeat
from struct import Struct
from typing import Any

from ...model.versions import Passage
from ...text.normalize import HASH_BYTES
from ...work import Work
from ..database import Database, Row
from ..packing import pack, unpack
from ..packs import CLAUSE_KEY, WORDING_HASH

_RAW_HASH = Struct(f"{HASH_BYTES}s")
# A pack fills one page of the table, so it is written and read without TOAST.
_PACK_BYTES = 7_900
_BYTES_BESIDE_TEXT = _RAW_HASH.size + WORDING_HASH.size + 4
# Batches bound memory, and the time that passes without a chance to cancel.
_BATCH_PACKS = 24
_SCAN_PASSAGES = 5_000

_OF_DOCUMENT = "FROM redline_private.passages WHERE tenant = $1::text AND document_id = $2::bigint"
_HASHES = f"""
SELECT min(passage_id) AS first, string_agg({{}}, '' ORDER BY passage_id) AS hashes
{_OF_DOCUMENT} AND passage_id BETWEEN $3::int4 AND $4::int4
"""
_RAW_HASHES, _NORM_HASHES = _HASHES.format("raw_hash"), _HASHES.format("norm_hash")
_FIRST_IDS = f"SELECT ARRAY(SELECT passage_id {_OF_DOCUMENT} ORDER BY passage_id) AS ids"
_PACKS = f"""
SELECT stored.* FROM unnest($3::int4[]) AS wanted,
LATERAL (SELECT passage_id, {{}} {_OF_DOCUMENT} AND passage_id = wanted LIMIT 1) AS stored
"""
_PACK_TEXTS, _PACK_HASHES = _PACKS.format("raw, ends, ignored"), _PACKS.format("norm_hash")
_INSERT = """
INSERT INTO redline_private.passages (tenant, document_id, passage_id, raw_hash, ends, raw)
SELECT $1::text, $2::bigint, unnest($3::int4[]), unnest($4::bytea[]), unnest($5::bytea[]),
       unnest($6::text[])
"""
_COUNT = """
UPDATE redline_private.documents SET passage_count = passage_count + $3::int4
WHERE tenant = $1::text AND document_id = $2::bigint RETURNING passage_count
"""
_STORED = """
SELECT passage_count FROM redline_private.documents
WHERE tenant = $1::text AND document_id = $2::bigint
"""


class PassageStore:
    def __init__(self, db: Database, tenant: str, document_id: int) -> None:
        self._db, self._key = db, (tenant, document_id)
        self._first_ids: list[int] = []  # of the packs

    def add(self, hashes: Sequence[bytes], text_of: Callable[[int], str], work: Work) -> list[int]:
        """The id of each passage, given by its raw hash. The document must be locked."""
        stored: int = self._db.rows(_STORED, *self._key)[0]["passage_count"]
        ids = dict.fromkeys(hashes, 0)
        for first, digests in self._scan(_RAW_HASHES, _RAW_HASH, stored, work):
            for passage_id, digest in enumerate(digests, first):
                if digest in ids:
                    ids[digest] = passage_id
        new = []
        for index, digest in enumerate(work.each(hashes)):
            if not ids[digest]:
                new.append(index)
                ids[digest] = stored + len(new)
        self._insert(_packed(map(hashes.__getitem__, new), map(text_of, new)), stored + 1)
        self._db.rows(_COUNT, *self._key, len(new))
        self._first_ids = []
        return list(map(ids.__getitem__, hashes))

    def value_ids(self, passage_ids: Sequence[int], work: Work) -> list[int]:
        """For each passage, the document's first one that reads alike."""
        firsts: dict[bytes, int] = {}
        values: list[int] = []
        last_id = max(passage_ids, default=0)
        for first, digests in self._scan(_NORM_HASHES, WORDING_HASH, last_id, work):
            values += repeat(0, first - len(values))
            values += map(firsts.setdefault, digests, count(first))
        return list(map(values.__getitem__, passage_ids))

    def fetch(self, passage_ids: Collection[int]) -> dict[int, Passage]:
        passages: dict[int, Passage] = {}
        for row, ids in self._packs(_PACK_TEXTS, passage_ids):
            raw, first, ignored = row["raw"], row["passage_id"], row["ignored"] or ()
            bounds = unpack(bytes(4) + row["ends"]) if row["ends"] else (0, len(raw))
            for passage_id in ids:
                if (at := passage_id - first) < len(bounds) - 1:
                    passages[passage_id] = raw[bounds[at] : bounds[at + 1]], ignored
        return passages

    def norm_hashes(self, passage_ids: Collection[int]) -> dict[int, bytes]:
        return {
            own: WORDING_HASH.unpack_from(
                row["norm_hash"], (own - row["passage_id"]) * WORDING_HASH.size
            )[0]
            for row, ids in self._packs(_PACK_HASHES, passage_ids)
            for own in ids
        }

    def clause_keys(self, last_id: int, work: Work) -> list[int]:
        """Indexed by passage id."""
        keys: list[int] = []
        for first, found in self._scan(_NORM_HASHES, CLAUSE_KEY, last_id, work):
            keys += repeat(0, first - len(keys))
            keys += found
        return keys

    def _insert(self, packs: Iterator[tuple[list[bytes], list[str]]], next_id: int) -> None:
        for _, batch in groupby(enumerate(packs), lambda item: item[0] // _BATCH_PACKS):
            rows = []
            for _, (hashes, texts) in batch:
                ends = pack(accumulate(map(len, texts)))
                rows.append((next_id, b"".join(hashes), ends, "".join(texts)))
                next_id += len(texts)
            self._db.rows(_INSERT, *self._key, *map(list, zip(*rows, strict=True)))

    def _scan(
        self, query: str, field: Struct, last_id: int, work: Work
    ) -> Iterator[tuple[int, Iterator[Any]]]:
        """A field of each passage, in batches, each with the id of its first."""
        for start in range(1, last_id + 1, _SCAN_PASSAGES):
            row = self._db.rows(query, *self._key, start, start + _SCAN_PASSAGES - 1)[0]
            if row["hashes"]:
                work.spend(len(row["hashes"]) // 64)
                yield row["first"], chain.from_iterable(field.iter_unpack(row["hashes"]))

    def _packs(self, query: str, passage_ids: Collection[int]) -> Iterator[tuple[Row, list[int]]]:
        """The packs that hold the passages, each with the ids that are wanted from it."""
        if passage_ids and not self._first_ids:
            self._first_ids = self._db.rows(_FIRST_IDS, *self._key)[0]["ids"]
        firsts = self._first_ids
        wanted = {
            firsts[place - 1]: list(ids)
            for place, ids in groupby(sorted(set(passage_ids)), partial(bisect_right, firsts))
            if place
        }
        keys = list(wanted)
        for start in range(0, len(keys), _BATCH_PACKS):
            for row in self._db.rows(query, *self._key, keys[start : start + _BATCH_PACKS]):
                yield row, wanted[row["passage_id"]]


def _packed(
    digests: Iterable[bytes], passages: Iterable[str]
) -> Iterator[tuple[list[bytes], list[str]]]:
    hashes: list[bytes] = []
    texts: list[str] = []
    room = _PACK_BYTES
    for digest, text in zip(digests, passages, strict=True):
        size = _BYTES_BESIDE_TEXT + (len(text) if text.isascii() else len(text.encode()))
        if size > room and texts:
            yield hashes, texts
            hashes, texts, room = [], [], _PACK_BYTES
        hashes.append(digest)
        texts.append(text)
        room -= size
    if texts:
        yield hashes, texts
