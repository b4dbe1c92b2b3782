"""How pages are numbered and labelled in heads and feet."""

from __future__ import annotations

from typing import NamedTuple

from ..text.raw import lazy

# Stands for the page's number in a line's wording, as it does in a reader's text of a Word footer.
NUMBER_FIELD = "#"

_PAGE_WORD = r"(?:\b(?:page|pg\.?|p\.|seite|página|pagina)\s*+(?:\|\s*+)?|第 ?)"
_OF = r"(?:\s*+(?:of|von|de|sur|di|/)\s*+| ?[页頁][ ，,/]*+共 ?)"
SMALL_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})\b"
_NUMBER = lazy(
    rf"(?i)(?=[0-9ivxlps第])({_PAGE_WORD})?"
    rf"((?<![0-9,$])(?<![0-9][.:/])[0-9]{{1,9}}+(?![.,:][0-9]|[%0-9a-z])|\b{SMALL_ROMAN}(?(1)|(?=\W*+\Z)))"
    rf"(?:{_OF}([0-9]{{1,5}}+)(?![/.,][0-9]))?"
)
_LEAD = lazy(r"\W*+(\w*+)")  # on reversed text
_IN_SECTION = lazy(r"-[0-9]++\.[0-9]")  # the same, as for the 70 of "552.238-70"
_TOTAL = lazy(rf"(?<={NUMBER_FIELD}){_OF}{NUMBER_FIELD}")
_FIELD = lazy(rf"(?<!\w){NUMBER_FIELD}(?:{_OF}{NUMBER_FIELD})?(?!\w)")
_LABEL = lazy(
    rf"(?i)[-\[( ]*+{_PAGE_WORD}?(\w{{1,4}}-)?{NUMBER_FIELD}"
    r"(?: ?[页頁]){0,2}(?: (?:\| )?p ?a ?g ?e)?[-\]) ]*+"
)
# The section that a page opens with, printed at one end of a head in capitals.
_SECTION = r"§? ?[0-9]+\.[0-9]+(?>(?:-[0-9]+)*)"
_GUIDE = lazy(rf"^{_SECTION}(?= [^a-z]{{20,}}+\Z)|(?<=[A-Z] ){_SECTION}\Z")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50}
_MOST_NUMBERS = 12


class PageNumber(NamedTuple):
    """A whole number in a line. Only other pages can show whether it counts them."""

    start: int
    end: int
    value: int
    is_roman: bool
    lead: str  # the word before it
    is_outer: bool  # It opens or closes the line.
    is_labelled: bool  # It follows "Page".
    total: int  # as in "of 40"; else 0
    total_end: int


def numbers_in(line: str) -> list[PageNumber]:
    numbers = []
    for found in _NUMBER().finditer(line):
        start, end = found.span(2)
        before = line[max(0, start - 24) : start][::-1]
        if start < end and not _IN_SECTION().match(before):
            lead = _LEAD().findall(before)[0]
            is_outer = not lead or not any(map(str.isalnum, line[found.end() :]))
            facts = _value(found[2]), found[2].isalpha(), lead, is_outer, bool(found[1])
            numbers.append(PageNumber(start, end, *facts, int(found[3] or 0), found.end()))
    return numbers[-_MOST_NUMBERS:]


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    values = [_ROMAN_VALUES.get(letter, 1) for letter in number.lower()]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def without_total(wording: str) -> str:
    return _TOTAL().sub("", wording) if wording.count(NUMBER_FIELD) > 1 else wording


def with_fields(text: str, number: int | None) -> str:
    """With a page's number for each field and its total, or with blanks that keep the offsets."""
    return _FIELD().sub(lambda found: str(number or " " * len(found[0])), text)


def page_label(wording: str) -> str | None:
    """One form for any wording that holds only the page's number, after its chapter's if any."""
    found = _LABEL().fullmatch(wording)
    return (found[1] or "") + NUMBER_FIELD if found else None


def without_guide(wording: str) -> str:
    """Without the number of the section that its page begins or ends with."""
    return _GUIDE().sub("", wording, count=1).strip() if wording.isupper() else wording
