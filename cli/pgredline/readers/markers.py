"""List numbers, bullets, superscripts and symbol fonts as ordinary characters."""

from __future__ import annotations

import re

from pgredline.engine.grammar.pages import SMALL_ROMAN

LEADER = " ..... "
BULLET = "•"
TICKS = ("☑", "☒", "✓", "✗")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_LARGEST_ROMAN = 3999
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
DENOMINATOR = re.compile(r"[/⁄](?=\d)")  # after raised digits
RAISED_ROMAN = "ⁱᵛˣˡ"  # Word numbers its endnotes i, ii, iii.
_ROMAN_MARK = re.compile(rf"\s*(?!l\b){SMALL_ROMAN}\s*")
_NOTE_NUMBERS = re.compile(r"\s*[-−+]?[0-9][-−0-9,./\s]*[a-z]?\s*")
# Office stores a symbol font's characters at U+F000 plus their code in the font.
_SYMBOL_FONT_BASE = 0xF000
_SYMBOL = {
    **{ord(plain): plain for plain in " !#%&()+,./0123456789:;<=>?[]"},
    **dict(zip(b"abcdefghijklmnopqrstuvwxyz-", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ−", strict=True)),
    **dict(zip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ*", "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∗", strict=True)),
    **dict(zip(b"\xa2\xa4\xa5\xac\xb2\xb6\xba\xd5\xd6\xd7\xe5\xf2", "′⁄∞←″∂≡∏√⋅∑∫", strict=True)),
    **dict(zip(b"\xa3\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xbe\xae", "≤°±≥×•÷≠≈—→", strict=True)),
    **dict(zip(b"\xd2\xd3\xd4\xe2\xe3\xe4", "®©™®©™", strict=True)),
}
_WINGDINGS = dict(zip(b"\xa8oq\xfe\xfdx\xfc\xfb\xa7\xd8nlv", "☐☐☐☑☒☒✓✗•••••", strict=True))


def roman(number: int) -> str:
    if not 0 < number <= _LARGEST_ROMAN:
        return str(number)
    numeral = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def superscript(text: str) -> str:
    """Raised digits stay raised: $500 with footnote 1 must not read as $5001."""
    if _ROMAN_MARK.fullmatch(text):
        return text.translate(str.maketrans("ivxl", RAISED_ROMAN))
    return text.translate(_RAISED) if _NOTE_NUMBERS.fullmatch(text) else text


def symbol(code: int, font: str) -> str:
    """The character that a symbol font shows; one that is unknown keeps its private code."""
    table = _WINGDINGS if "dings" in font.lower() else _SYMBOL
    if code < 0x100 or code >> 8 == _SYMBOL_FONT_BASE >> 8:
        return table.get(code & 0xFF, chr(_SYMBOL_FONT_BASE | code))
    return chr(code)


def integer(text: str | None, default: int) -> int:
    """An attribute's value as a number; documents hold all sorts of things in them."""
    try:
        return int(text or "")
    except ValueError:
        return default


def is_symbol_font(font: str) -> bool:
    return font.lower() == "symbol" or "dings" in font.lower()


def in_symbol_font(text: str, font: str) -> str:
    return "".join(letter if letter.isspace() else symbol(ord(letter), font) for letter in text)


def capitals(text: str) -> str:
    """Letter for letter, so that offsets hold: a ß stays as it is."""
    if len(upper := text.upper()) == len(text):
        return upper
    return "".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in text)
