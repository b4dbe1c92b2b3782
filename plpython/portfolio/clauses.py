"""A clause is a passage without its label, and its key is 64 bits of its SHA-256.

Users keep keys, and a restore recomputes them. So this is frozen like the normalizer, and its
pattern for a label stays as it is when the grammar of labels improves.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256

from ..text.normalize import mask, normalize
from ..text.raw import lazy

KEY_BYTES = 8
# Shorter text is told apart by its label: "(a) [Reserved]" is not "(b) [Reserved]".
SHORTEST_CLAUSE = 40

_LABEL = lazy(
    r"(?a)(?:(?:(?i:§|sec\.|section|art\.|article|clause) ?"
    r"(?:\d{1,5}[a-z]?(?:[-.]\d{1,5})*|[IVXL]{1,7})[.:]?"
    r"|\d{1,3}(?:\.\d{1,4})+\.?) (?=[A-Z\"(])"
    r"|(?:(?:\(\w{1,5}\))+|(?:\d{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)]|[-*•]) (?=[^\d$|]))+"
)


def key_of(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:KEY_BYTES], signed=True)


def wording(raw: str, ignored: Sequence[int] | None = None) -> str:
    return normalize(mask(raw, ignored or ()))


def clause(raw: str, ignored: Sequence[int] | None = None) -> str:
    return unlabelled(wording(raw, ignored))


def unlabelled(text: str) -> str:
    """Normalized text without its number or bullet, which each document gives it anew."""
    label = _LABEL().match(text)
    return text[label.end() :] if label and len(text) - label.end() >= SHORTEST_CLAUSE else text
