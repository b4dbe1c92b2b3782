"""What stays the same from page to page in a line that may be a running head or foot."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...grammar.cells import cell_spans, is_barred
from ...grammar.notes import opening_label
from ...grammar.pages import NUMBER_FIELD, PageNumber, numbers_in, page_label, without_guide
from ...grammar.vocabulary import MONTHS

BLANK = "\0"
GUIDED = "\0any head with the number of a section"
SHORTEST_GUIDED_HEAD = 30
LONGEST_EDITION = 120

# A line's wording with its page number blanked, and that number less the page's index.
Key = tuple[str, int | None]

LETTERS = re.compile(r"[^\W\d_]{2}")
_AMOUNT = re.compile(r"[$€£¥]\s?[0-9]|[0-9]\s?%|[0-9],[0-9]{3}\b")
_DECIMAL = re.compile(r"\(?-?[0-9]*\.[0-9]+\)?")
_WORD = re.compile(r"[^\W\d_]{2,}")
_REVISION = re.compile(r"(?i)\b(?:original|[\w-]+ revised)\b")
_EDITION = re.compile(r"(?i)\b(?:effective|issued?|dated?|revised|original sheet)\b.*[0-9]")
# A line that opens with one of these and a number is a heading or a caption.
_DIVISION = re.compile(
    r"(?i)(?:§|\b(?:section|sec\.|article|art\.|rule|chapter|part|schedule|table|figure|exhibit"
    r"|item|zone|step|year|tier|clause|appendix|account|block|class|rider))\s?$"
)


def has_amount(text: str) -> bool:
    return bool(_AMOUNT.search(text) or _DECIMAL.fullmatch(text, _last_cell(text)))


def keys_of(text: str) -> list[Key]:
    """For normalized text, as if on page 0."""
    if has_amount(text):
        is_title = text[-1].isalpha() and not is_barred(text)
        return [(text, None)] if is_title else []
    if text.endswith(".") and opening_label(text):
        return []  # Footnotes count too.
    numbers = numbers_in(text)
    labelled = [number for number in numbers if number.is_labelled]
    wording = _wording(text, labelled)
    if wording == BLANK and not labelled[0].total:
        return [(BLANK, labelled[0].value)]
    keys: list[Key] = [(wording, None)] if wording == BLANK or LETTERS.search(wording) else []
    if len(text) >= SHORTEST_GUIDED_HEAD and (guided := without_guide(wording)) != wording:
        keys += (guided, None), (GUIDED, None)
    if edition := _any_edition(text):
        keys.append((edition, None))
    for number in _counters(text, numbers):
        keys.append((_wording(text, sorted([*labelled, number])), number.value))
    return keys


def _any_edition(text: str) -> str | None:
    """The wording that a line keeps whatever date or revision its sheet has."""
    is_sentence = text[0].islower() or text.endswith(".") or len(text) > LONGEST_EDITION
    if is_sentence or not _EDITION.search(text):
        return None
    words = _WORD.findall(_REVISION.sub("", text))
    return " ".join(word for word in words if word.lower() not in MONTHS) or None


def _last_cell(text: str) -> int:
    return cell_spans(text)[-1][0] if is_barred(text) else 0


def _counters(text: str, numbers: Sequence[PageNumber]) -> Iterator[PageNumber]:
    """A page number is no cell in the middle of a row, and no part of a date or a label."""
    last_cell = _last_cell(text) if numbers else 0
    for number in numbers:
        rest = text[number.total_end :]
        is_part = rest[:1] in ".,)/" and bool(rest.strip("-]) "))
        is_cell = number.start < last_cell and (number.start > 0 or len(rest) > 40)
        is_division = _DIVISION.match(text, 0, number.start)
        if not (number.is_labelled or is_part or is_cell or is_division):
            yield number


def _wording(text: str, numbers: Sequence[PageNumber]) -> str:
    for number in reversed(numbers):
        text = text[: number.start] + BLANK + text[number.total_end :]
    label = page_label(text.replace(BLANK, NUMBER_FIELD)) if numbers else None
    return label.replace(NUMBER_FIELD, BLANK) if label else text
