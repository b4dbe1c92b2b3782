"""The hashes that audit rows keep of a version and of a later cut. Released forms never change.

In a version's row, dates are in ISO form, `ingested_at` is in epoch seconds, and JSON is as jsonb
prints it. A cut's row is that of redline_private.cuts.
"""

from __future__ import annotations

import json
from hashlib import sha256

from ..database import Row

HASH_FORMAT = 2

_GIVEN = (
    *("arrival", "label", "filed_on", "characters", "passage_count", "page_count", "file_name"),
    *("file_sha256", "reader", "warnings", "metadata"),
)
_SINCE_FORMAT_2 = (
    *("hash_format", "reader_edition", "read_options", "reader_blocks", "markup", "recognized"),
    *("reading", "replaces", "placed_on"),
)
# What those columns hold in a row of format 1, whose hash cannot vouch for them.
_IN_FORMAT_1 = [1, None, None, None, None, False, 1, None, None]
_ARRAYS = ("passage_ids", "value_ids", "starts", "page_starts")


def version_hash(version: Row, first_cut: Row, raw_hashes: bytes = b"") -> bytes:
    """Format 1 takes the raw hashes of the distinct passages, which cover their furniture."""
    given, stored = [version[name] for name in _GIVEN], [version["bytes"], version["ingested_at"]]
    added = [version[name] for name in _SINCE_FORMAT_2]
    if added == _IN_FORMAT_1 and (first_cut["rules"], first_cut["margins"]) == (1, None):
        fields = [*given, first_cut["outline"], first_cut["blocks"], *stored]
        arrays = [first_cut[name] for name in _ARRAYS]
        return _digest(fields, [version["body_sha256"], *arrays, raw_hashes])
    return _digest([*given, *stored, *added], [version["body_sha256"], cut_hash(first_cut)])


def cut_hash(cut: Row) -> bytes:
    texts = [cut["outline"].encode(), cut["blocks"].encode()]
    return _digest(
        [cut["rules"]], [*(cut[name] for name in _ARRAYS), *texts, cut["margins"] or b""]
    )


def _digest(fields: list[object], parts: list[bytes]) -> bytes:
    digest = sha256(json.dumps(fields).encode())
    for part in parts:
        digest.update(sha256(part).digest())
    return digest.digest()
