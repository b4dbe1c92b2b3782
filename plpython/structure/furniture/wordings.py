"""What stays the same from page to page in a line that may be a running head or foot."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...text.normalize import normalize

LONGEST_LINE = 200
SHORTEST_GUIDED_HEAD = 30
BLANK = "\0"

# A line's wording with its page number blanked, and that number less the page's index.
Key = tuple[str, int | None]

NUMBER = re.compile(r"[0-9]+")
LETTERS = re.compile(r"[^\W\d_]{2}")
FIGURE = re.compile(r"[$€£¥]\s?[0-9]|[0-9]\s?%|[0-9],[0-9]{3}\b|(?:\| |^)\(?-?[0-9]*\.[0-9]+\)?$")

_PAGE_LABEL = re.compile(
    r"(?i)\b(?:page|pg\.?|p\.|seite|página|pagina)\s?\|?\s?(?:[0-9]{1,5}|[ivxl]{1,6})\b"
    r"(?:\s?(?:of|von|de|sur|di|/)\s?[0-9]{1,5}\b)?"
    r"|^[0-9]{1,5} \| p ?a ?g ?e\b|第 ?[0-9]{1,5} ?[页頁](?:[ ，,/]*共 ?[0-9]{1,5} ?[页頁])?"
)
_LABEL_WORDS = re.compile(r"[Aa] ?[Gg]|[Pp][.gá]|eite|EITE|第")
_BARE_LABEL = re.compile(rf"[-\[( ]*(?:{BLANK}|[0-9]{{1,4}} of [0-9]{{1,4}})[-\]) ]*")
_ROMAN = re.compile(r"(?ai)[-\[( ]*(?:[0-9]{1,4}-)?(?=[ivx])(x{0,3})(ix|iv|v?i{0,3})[-\]) ]*")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# A page number is whole, is no cell of a table, and is not what a word such as "Section" numbers.
_COUNTER = re.compile(
    r"(?<![0-9.,$/])([0-9]{1,9})(?:(?: ?/ ?[0-9]+)?(?=[-\]) ]*$)|(?![0-9.,)%/]|.? ?\|))"
)
_MOST_COUNTERS = 6
_DIVISION = re.compile(
    r"(?i)(?:§|\b(?:section|sec\.|article|art\.|rule|chapter|part|schedule|table|figure|exhibit"
    r"|item|zone|step|year|tier|clause|appendix|account|block|class|rider))\s?$"
)
# The section that a page opens with, printed at one end of a head in capitals.
_SECTION = r"§? ?[0-9]+\.[0-9]+(?>(?:-[0-9]+)*)"
_GUIDE = re.compile(f"^{_SECTION}(?= )|(?<= ){_SECTION}$")


def keys_of(text: str) -> list[Key]:
    """For normalized text, as if on page 0."""
    if len(text) < 16 and (roman := _ROMAN.fullmatch(text)):
        value = 10 * len(roman[1]) + _UNITS.index(roman[2].lower())
        return [(BLANK, None if text.islower() else value)]
    if not NUMBER.search(text):
        return [(without_label(text), None)] if LETTERS.search(text) else []
    if FIGURE.search(text):
        is_title = text[-1].isalpha() and "|" not in text
        return [(text, None)] if is_title else []
    wording = without_label(text)
    if _BARE_LABEL.fullmatch(wording):
        return [(BLANK, None)]
    keys: list[Key] = [(wording, None)] if LETTERS.search(wording) else []
    if len(text) >= SHORTEST_GUIDED_HEAD and text.isupper() and "|" not in text:
        guided = _GUIDE.sub(BLANK, wording, count=1)
        keys += [(guided, None)] if guided != wording else []
    return [*keys, *_counted(wording)]


def _counted(wording: str) -> Iterator[Key]:
    for found in list(_COUNTER.finditer(wording))[-_MOST_COUNTERS:]:
        start, end = found.span()
        if not _DIVISION.search(wording, max(0, start - 10), start):
            yield wording[:start] + BLANK + wording[end:], int(found[1])


def without_label(text: str) -> str:
    return _PAGE_LABEL.sub(BLANK, text) if _LABEL_WORDS.search(text) else text


def is_page_label(text: str) -> bool:
    return len(text) < 30 and bool(_BARE_LABEL.fullmatch(without_label(normalize(text))))


def wordings(text: str) -> list[str]:
    """What a text's wording could be, were it a running line."""
    return [key[0] for key in keys_of(normalize(text))] if len(text) <= LONGEST_LINE else []
