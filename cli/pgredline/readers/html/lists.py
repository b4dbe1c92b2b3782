"""The numbers and bullets of HTML lists."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_lowercase

from pgredline.readers.html.looks import Attributes
from pgredline.readers.markers import BULLET, integer
from pgredline.readers.numerals import numeral
from pgredline.readers.tagged import Style

_TYPES = {
    **{"1": "decimal", "a": "lower-alpha", "A": "upper-alpha"},
    **{"i": "lower-roman", "I": "upper-roman"},
}
_ALPHABETS = {
    **dict.fromkeys(("lower-alpha", "lower-latin"), ascii_lowercase),
    **dict.fromkeys(("upper-alpha", "upper-latin"), ascii_lowercase.upper()),
    "lower-greek": "αβγδεζηθικλμνξοπρστυφχψω",
}
_NUMERALS = {
    **{"decimal": "decimal", "decimal-leading-zero": "decimalZero", "hebrew": "hebrew1"},
    **{"lower-roman": "lowerRoman", "upper-roman": "upperRoman", "thai": "thaiNumbers"},
    **{"arabic-indic": "arabicIndic", "persian": "persian", "devanagari": "hindiNumbers"},
    **{"katakana": "aiueoFullWidth", "katakana-iroha": "irohaFullWidth", "hiragana": "hiragana"},
    **{"cjk-decimal": "ideographDigital", "cjk-heavenly-stem": "ideographTraditional"},
    **{"cjk-earthly-branch": "ideographZodiac", "korean-hangul-formal": "koreanCounting"},
    **dict.fromkeys(("cjk-ideographic", "japanese-informal"), "japaneseCounting"),
    **dict.fromkeys(("simp-chinese-informal", "trad-chinese-informal"), "chineseCounting"),
}
_KINDS = {*_ALPHABETS, *_NUMERALS, "none", "disc", "circle", "square"}


@dataclass
class Items:
    kind: str = "disc"
    next_number: int = 1
    step: int = 1

    @classmethod
    def of_list(cls, tag: str, attributes: Attributes, style: Style, length: int) -> Items:
        kind = _kind(attributes, style, "decimal" if tag == "ol" else "disc")
        if "reversed" in attributes:
            return cls(kind, integer(attributes.get("start"), length), -1)
        return cls(kind, integer(attributes.get("start"), 1))

    def marker(self, attributes: Attributes, style: Style) -> str:
        """Count an item, and give what stands before it."""
        number = integer(attributes.get("value"), self.next_number)
        self.next_number = number + self.step
        kind = _kind(attributes, style, self.kind)
        if kind in _ALPHABETS:
            return f"{_letters(number, _ALPHABETS[kind])}."
        if kind in _NUMERALS:
            return f"{numeral(number, _NUMERALS[kind])}."
        return "" if kind == "none" else BULLET


def _kind(attributes: Attributes, style: Style, default: str) -> str:
    words = (style.get("list-style-type") or style.get("list-style", "")).split()
    typed = attributes.get("type") or ""
    return next((word for word in (*words, _TYPES.get(typed, typed)) if word in _KINDS), default)


def _letters(number: int, alphabet: str) -> str:
    letters, rest = "", number
    while rest > 0:
        rest, index = divmod(rest - 1, len(alphabet))
        letters = alphabet[index] + letters
    return letters or str(number)
