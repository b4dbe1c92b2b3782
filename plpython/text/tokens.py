"""Cuts raw text into the units that are compared, each with its exact offsets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, compress
from typing import NamedTuple

from ..work import Work
from .normalize import (
    DASHES,
    HYPHENS,
    LINE_END_HYPHEN,
    SINGLE_QUOTES,
    SOFT_HYPHEN,
    fold,
    join_lines,
)
from .raw import lazy

# The key of a hyphen at the end of a line, until `resolve_hyphens` chooses its reading.
_BREAK = "\0"
_CHUNK = 20_000
_LONGEST_WORD = 200
_CLINGING = ".,;:!?*_'\""

# Explicit ranges, because what \w matches grows with each Python's Unicode version.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff61-\uff9f\U00020000-\U0003ffff"
_SYMBOLS = (
    "\x00-/:-@\\[-`{-\xa9\xab-\xb1\xb4\xb6-\xb8\xbb\xbf\xd7\xf7\u060c\u061b\u061f\u06d4\u0964\u0965"
    "\u2010-\u2029\u202f-\u205f\u20a0-\u20cf\u2122\u2190-\u2e7f\ue000-\uf8ff\ufe10-\ufe6f"
    "\uff00-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff60\uffe0-\uffff\U0001f000-\U0001faff"
)
_TRAILING_MARKS = "[\u0300-\u036f\u3099\u309a\ufe00-\ufe0f]*+"
_ODD_ASCII = re.compile(r"-[-\s]|`|''")
_GROUPED_NUMBER = lazy(
    r"[0-9](?: ?[0-9]){0,2}(?: ?[.,](?: ?[0-9]){3}){1,6}(?: ?[.,](?: ?[0-9]){1,6})?"
)


class Tokens(NamedTuple):
    keys: list[str]
    starts: list[int]
    ends: list[int]


@cache
def _splitter(is_ascii: bool) -> re.Pattern[str]:
    letter = "[A-Za-z0-9]" if is_ascii else f"[^\\s{_SYMBOLS}{_UNSPACED}]"
    dash = "-" if is_ascii else f"[-{DASHES}]"
    joint = "'" if is_ascii else f"['{SINGLE_QUOTES}{SOFT_HYPHEN}]"
    word = f"(?:{letter}++(?:{joint}(?={letter}))?)"
    sign = rf"(?<![^\s(\[|=:]){dash}"
    number = rf"(?:{sign})?(?:[$€£¥]{dash}?)?(?:(?<![^\s(|$-])\.)?[0-9]++(?>(?:[.,/:][0-9]++)*)"
    kinds = (
        r"[A-Za-z]++(?=[\s,.;:])",  # the commonest case of a word, which spares the next two
        rf"[0-9]{{4}}{dash}[01][0-9]{dash}[0-3][0-9](?![0-9])",  # a date
        rf"{number}(?:%|(?>{word}*))",
        f"(?>{word}+)",
        r"\([A-Za-z0-9]{1,4}\)",  # a provision's label
        r"\[[A-Za-z0-9]{1,12}\]",  # a citation or a placeholder
        LINE_END_HYPHEN,
        rf"{dash}++|[.…]++|_++|''|``",
        rf"\S{_TRAILING_MARKS}",
    )
    return re.compile(rf"(\s*+)({'|'.join(kinds)})")


@lru_cache(maxsize=8192)
def _key(token: str) -> str:
    if token[-1].isspace():
        return _BREAK
    key = fold(token)
    if key == "''":
        return '"'
    return "-" if key and not key.strip("-") else key


def tokenize(text: str, work: Work) -> Tokens:
    work.spend(min(len(text), _CHUNK) // 8)
    if len(text) <= _CHUNK:
        return _tokens(text, 0)
    tokens, start = Tokens([], [], []), 0
    while start < len(text):
        found = _chunk_end().search(text, start + _CHUNK, start + 2 * _CHUNK)
        end = found.end() if found else min(start + 2 * _CHUNK, len(text))
        keys, starts, ends = _tokens(text[start:end], start)
        tokens.keys.extend(keys)
        tokens.starts.extend(starts)
        tokens.ends.extend(ends)
        work.spend((end - start) // 8)
        start = end
    return tokens


@cache
def _chunk_end() -> re.Pattern[str]:
    return re.compile(f"[^{HYPHENS}\\s]\\s|[。，、]")


def _tokens(text: str, offset: int) -> Tokens:
    is_ascii = text.isascii()
    # Trailing blanks would be tried again from each of them.
    parts = list(chain.from_iterable(_splitter(is_ascii).findall(text.rstrip())))
    bounds = list(accumulate(map(len, parts), initial=offset))
    tokens = Tokens(parts[1::2], bounds[1::2], bounds[2::2])
    if is_ascii and not _ODD_ASCII.search(text):
        return tokens
    keys = [key if key.isascii() and key.isalnum() else _key(key) for key in tokens.keys]
    if all(keys):
        return Tokens(keys, tokens.starts, tokens.ends)
    starts, ends = (list(compress(column, keys)) for column in (tokens.starts, tokens.ends))
    return Tokens(list(filter(None, keys)), starts, ends)


@cache
def _unspaced() -> re.Pattern[str]:
    return re.compile(f"[{_UNSPACED}]")


def words(text: str) -> list[str]:
    """Rough and quick: for finding candidates, never for deciding."""
    if not text.isascii() and _unspaced().search(text):
        return _tokens(text, 0).keys
    return text.split()


def bare_words(text: str) -> list[str]:
    """The same, without capitals, or the punctuation and emphasis that cling to a word."""
    return [word.strip(_CLINGING) or word for word in words(text.lower())]


def resolve_hyphens(sides: Sequence[Tokens]) -> list[Tokens]:
    """A line-end hyphen is a real one if the compound is written so mid-line; else it joins."""
    if not any(_BREAK in side.keys for side in sides):
        return list(sides)
    compounds = {
        (side.keys[at - 1], side.keys[at + 1])
        for side in sides
        for at in _positions(side.keys, "-")
        if 0 < at < len(side.keys) - 1
    }
    return [_resolved(side, compounds) if _BREAK in side.keys else side for side in sides]


def _positions(keys: list[str], key: str) -> Iterator[int]:
    at = -1
    for _ in range(keys.count(key)):
        at = keys.index(key, at + 1)
        yield at


def _resolved(tokens: Tokens, compounds: set[tuple[str, str]]) -> Tokens:
    keys, starts, ends = Tokens([], [], [])
    taken = 0
    for at in (*_positions(tokens.keys, _BREAK), len(tokens.keys)):
        keys += tokens.keys[taken:at]
        starts += tokens.starts[taken:at]
        ends += tokens.ends[taken:at]
        if at == len(tokens.keys):
            break
        rest = tokens.keys[at + 1]
        if not keys or (keys[-1], rest) in compounds or len(keys[-1]) > _LONGEST_WORD:
            keys.append("-")
            starts.append(tokens.starts[at])
            ends.append(tokens.starts[at] + 1)
            taken = at + 1
        else:
            keys[-1] += rest
            ends[-1] = tokens.ends[at + 1]
            taken = at + 2
    return Tokens(keys, starts, ends)


def read_alike(before: str, after: str) -> bool:
    """Whether two short texts are the same under some reading of their line-end hyphens."""
    spellings = [" ".join(fold(join_lines(text, _BREAK)).split()) for text in (before, after)]
    pieces = [re.split(f"(- ?|{_BREAK})", spelling) for spelling in spellings]
    if "".join(pieces[0][::2]) != "".join(pieces[1][::2]):
        return False
    joints = [dict(zip(accumulate(map(len, p[::2])), p[1::2], strict=False)) for p in pieces]
    return all(
        joint == _BREAK or at in other
        for own, other in (joints, joints[::-1])
        for at, joint in own.items()
    )


def is_grouped_number(text: str) -> bool:
    """Digits in groups of three, with any blanks that OCR has strewn among them."""
    return _GROUPED_NUMBER().fullmatch(text) is not None
