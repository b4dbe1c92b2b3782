"""Joins the lines of a paragraph, and the words that its line ends broke."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from pgredline.engine.text.normalize import HYPHENS, LETTER, SOFT_HYPHEN
from pgredline.engine.text.raw import lazy

_LETTERS = r"[^\W\d_]{1,40}"
_WORD = lazy(rf"{_LETTERS}(?:[{HYPHENS}]{_LETTERS})*")
_BROKEN_WORD = lazy(rf"\b({_LETTERS})(?<={LETTER})([{HYPHENS}])\n(?=({_LETTERS}))")
_BREAK = lazy(rf"([{HYPHENS}])[ \t]*+[\r\n\f]\s*+")
# A margin's line number may follow the hyphen.
_HYPHEN_AT_LINE_END = lazy(rf"[{HYPHENS}][ \t\d]*+[\r\n\f]")
_UNSPACED = "[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e]"
_UNSPACED_LINE_END = lazy(f"\n(?<={_UNSPACED}\n)(?={_UNSPACED})")
# Among right-to-left letters, a plain space would reverse the groups of 1 750 000.
_WORD_OR_NUMBER = lazy(r"(?>(?:\S|(?<=\d)[\xa0\u202f](?=\d))+)")
_BREAK_MARK = "\0"  # which no stored text holds


def single_spaced(text: str) -> str:
    """With one space for any white space, but for a no-break space within a number."""
    return " ".join(text.split() if text.isascii() else _WORD_OR_NUMBER().findall(text))


def ends_a_line_in_a_hyphen(text: str) -> bool:
    return _HYPHEN_AT_LINE_END().search(text) is not None


class Unwrapper:
    """Tells a typesetter's hyphen from a compound's by how the documents spell their words."""

    def __init__(self, bodies: Iterable[str]) -> None:
        """The bodies have their furniture blanked, and are read only if a word is broken."""
        self._bodies = bodies

    def unwrap(self, text: str) -> str:
        text = "\n".join(filter(None, map(single_spaced, text.splitlines())))
        if "\n" not in text:
            return text
        if ends_a_line_in_a_hyphen(text):
            text = _BROKEN_WORD().sub(self._mend, text)
        if not text.isascii():
            text = _UNSPACED_LINE_END().sub("", text)
        return text.replace("\n", " ")

    def _mend(self, found: re.Match[str]) -> str:
        start, hyphen, end = found.groups()
        is_one_word = hyphen == SOFT_HYPHEN or self._spelling.is_one_word(start, end)
        return start if is_one_word else start + hyphen

    @cached_property
    def _spelling(self) -> _Spelling:
        return _Spelling(self._bodies)


class _Spelling:
    def __init__(self, bodies: Iterable[str]) -> None:
        tokens = {
            token for body in bodies for token in set(_BREAK().sub(_BREAK_MARK, body).split())
        }
        whole = " ".join(token for token in tokens if _BREAK_MARK not in token)
        self._words = {re.sub(f"[{HYPHENS}]", "-", w) for w in set(_WORD().findall(whole.lower()))}
        self._parts = {part for word in self._words for part in word.split("-")}
        broken = re.findall(
            f"({_LETTERS}){_BREAK_MARK}({_LETTERS})",
            " ".join(token for token in tokens if _BREAK_MARK in token).lower(),
        )
        mended = sum(start + end in self._words for start, end in broken)
        kept = sum(f"{start}-{end}" in self._words for start, end in broken)
        self._hyphenates = mended > kept + 1  # One mended word may be chance.

    def is_one_word(self, start: str, end: str) -> bool:
        first, second = start.lower(), end.lower()
        if f"{first}-{second}" in self._words:
            return False
        if first + second in self._words:
            return True
        is_compound = {first, second} <= self._parts or (start[-1].islower() and end[0].isupper())
        return self._hyphenates and not is_compound
