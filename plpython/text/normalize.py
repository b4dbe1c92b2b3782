"""Folds away what typesetting alone can alter.

`norm_hash` is a stored generated column that a restore recomputes, so its results are frozen:
golden hashes guard them. Every character class is explicit, so no Python version can shift them.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from hashlib import sha256

HASH_BYTES = 16
# From this length, a search for each kind of white space beats a look at every character.
_LONG = 200
_ASCII_SPACES = "\n\t\r\f\v\x1c\x1d\x1e\x1f"

SINGLE_QUOTES = "`\u02bc\u2018\u2019\u201a\u201b\u2032\u2039\u203a"
DOUBLE_QUOTES = "\u00ab\u00bb\u201c\u201d\u201e\u201f\u2033"
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
ZERO_WIDTH = (
    "\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
SOFT_HYPHEN = "\u00ad"
_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
# Not NFKC, which would turn "$500¹" into "$5001".
_FOLDED = {
    **dict.fromkeys(SINGLE_QUOTES, "'"),
    **dict.fromkeys(DOUBLE_QUOTES, '"'),
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys(ZERO_WIDTH + SOFT_HYPHEN, ""),
    **_LIGATURES,
    "\u2026": "...",
}
_FOLDABLE = re.compile(f"[{''.join(_FOLDED)}]")

# Letters of the scripts that hyphenate: Latin, Greek and Cyrillic.
LETTER = "[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0300-\u052f\u1e00-\u1fff\ufb00-\ufb06]"
HYPHENS = f"-\u2010\u2011{SOFT_HYPHEN}"
_AT_LINE_END = f"(?<={LETTER}.)[ \t]*+[\r\n\f]\\s*+(?={LETTER})"
LINE_END_HYPHEN = f"[{HYPHENS}]{_AT_LINE_END}"


def mask(raw: str, ignored: Sequence[int]) -> str:
    """The text with its furniture blanked, so that every offset stays the same."""
    if not ignored:
        return raw
    parts: list[str] = []
    position = 0
    for at in range(0, len(ignored), 3):
        start, end = ignored[at], ignored[at + 1]
        parts += raw[position:start], " " * (end - start)
        position = end
    return "".join([*parts, raw[position:]])


def fold(text: str) -> str:
    """Quotes, dashes, ligatures, invisible marks and composition, but not white space."""
    if text.isascii():
        return text.replace("`", "'")
    return compose(_FOLDABLE.sub(lambda found: _FOLDED[found[0]], text))


def compose(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    return _settled_run().sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


@cache
def _settled_run() -> re.Pattern[str]:
    """Leaves out the blocks in which Unicode 15 and later add marks and compositions.

    It is bounded because ordering a run of combining marks takes quadratic time.
    """
    unsettled = "\u0870-\u0897\u1acf-\u1aff\U00010000-\U0002f7ff\U0002fa1e-\U0010ffff"
    return re.compile(f"[^ {unsettled}]{{1,500}}")


def join_lines(text: str, joint: str = "") -> str:
    """Puts `joint` for each hyphen that breaks a word at the end of a line."""
    for hyphen in HYPHENS:
        if hyphen in text:
            text = _at_line_end(hyphen).sub(joint, text)
    return text


@cache
def _at_line_end(hyphen: str) -> re.Pattern[str]:
    """`re` finds one character several times as fast as any of a set."""
    return re.compile(hyphen + _AT_LINE_END)


def unbroken(text: str) -> str:
    """Normalized but for its white space, which is all that cutting it into words needs."""
    return fold(join_lines(text))


def normalize(text: str) -> str:
    """Equal results read alike. Unequal ones may too: only their tokens can tell."""
    text = unbroken(text).strip()
    if len(text) > _LONG and text.isascii():
        is_plain = not any(map(text.__contains__, _ASCII_SPACES))
    else:
        is_plain = text.isprintable()
    if is_plain and "  " not in text:  # Nothing to collapse, and five times as fast.
        return text
    return " ".join(text.split())


def norm_hash(raw: str, ignored: Sequence[int]) -> bytes:
    return sha256(normalize(mask(raw, ignored)).encode()).digest()[:HASH_BYTES]


def skeleton(text: str) -> str:
    """The characters that no re-wrapping or typography adds, drops or alters."""
    return "".join(fold(text).replace("-", "").replace("'", "").replace('"', "").split())


def ink(text: str) -> int:
    """A text's size without its padding, so that indentation weighs nothing."""
    size = len(text) - text.count(" ")
    return size - text.count("\n") - text.count("\r") if "\n" in text else size
