"""The stored form of passages: consecutive ones are joined in a pack, which is one row."""

from __future__ import annotations

from hashlib import sha256
from itertools import pairwise
from struct import Struct

from ..portfolio.clauses import KEY_BYTES, clause, unlabelled, wording
from ..text.normalize import HASH_BYTES
from .packing import unpack

# A passage's part of the generated column: the hash of its wording, then its clause's key.
WORDING_HASH = Struct(f">{HASH_BYTES}s{KEY_BYTES}x")
CLAUSE_KEY = Struct(f">{HASH_BYTES}xq")


def texts(raw: str, ends: bytes | None) -> list[str]:
    return [raw[start:end] for start, end in pairwise([0, *unpack(ends)])] if ends else [raw]


def norm_hashes(raw: str, ends: bytes | None, ignored: list[int] | None) -> bytes:
    """Only a pack of one, from release 0.1, has furniture within it."""
    parts: list[bytes] = []
    for text in texts(raw, ends):
        words = wording(text, ignored)
        digest = sha256(words.encode()).digest()
        rest = unlabelled(words)
        key = digest if rest is words else sha256(rest.encode()).digest()
        parts += digest[:HASH_BYTES], key[:KEY_BYTES]
    return b"".join(parts)


def clause_at(raw: str, ends: bytes | None, ignored: list[int] | None, index: int) -> str:
    return clause(texts(raw, ends)[index], ignored)
