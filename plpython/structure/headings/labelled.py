"""Headings that begin with a label, such as "§ 4", "4.2" or "第三章"."""

from string import ascii_lowercase

from ...grammar import divisions
from ...grammar.definitions import definitions_in
from ...grammar.divisions import Division
from ...grammar.labels import CJK, DECIMAL, LETTERED, Label, label_at
from ...grammar.vocabulary import MONTHS, SCALES, UNITS
from ...text.raw import lazy
from ...text.unwrap import words as one_line
from .captions import (
    LONGEST_TITLE,
    caption_of,
    is_tabular,
    is_title_case,
    title_of,
)
from .nesting import ANNEX, DIVISION, NUMBERED, SECTION, Heading

# A Chinese or Japanese caption is no longer than this; what is longer is the article's text.
LONGEST_CJK_CAPTION = 30

_RANKS = {divisions.ANNEX: ANNEX, divisions.DIVISION: DIVISION, divisions.SECTION: SECTION}
_CJK_CAPTION = lazy(r"\s*+[（(][^）)\n]{1,30}[）)]|(?=\s|\Z)")


def can_head(label: Label) -> bool:
    if label.division:
        return label.division.heads in _RANKS
    return label.form in (DECIMAL, LETTERED) and label.closer in ("", ".")


def labelled_heading(text: str, label: Label) -> Heading | None:
    if not label.division:
        return _numbered_heading(text, label)
    read = _cjk_heading if label.form == CJK else _named_heading
    return read(text, label, label.division)


def _named_heading(text: str, label: Label, division: Division) -> Heading | None:
    if division.is_plural and not (division.is_abbreviated or division.name == "§"):
        return None
    head, rest = text[: label.text_start], _up_to_next_label(text[label.text_start :])
    rank = _RANKS[division.heads or ""]
    bare = Heading(division.name, title_of(head).rstrip(".:-–— "), rank, label.number)
    if not rest:
        # With a full stop, "Exhibit A." is the last line of a sentence.
        return None if label.closer == "." and rank != SECTION and not head.isupper() else bare
    if label.closer == ")" or label.text_start == label.end or is_tabular(text.partition("\n")[0]):
        return None
    if caption := caption_of(rest, trusted=True):
        return bare._replace(title=title_of(head + caption))
    is_set_off = "\n" in head[label.end :] or (label.closer and rank == SECTION)
    return bare if is_set_off and (rest[0].isupper() or rest[0] in '("“$') else None


def _up_to_next_label(rest: str) -> str:
    lines = rest.split("\n")
    for count, line in enumerate(lines[1:], 1):
        label = label_at(line) if line.lstrip()[:1].isupper() else None
        if label and label.division and label.division.heads in _RANKS:
            return "\n".join(lines[:count]).rstrip()
    return rest


def _numbered_heading(text: str, label: Label) -> Heading | None:
    number, rest = label.number.rstrip(ascii_lowercase), text[label.text_start :]
    depth = number.count(".") + number.count("-") + 1
    is_roman = label.form == LETTERED and not number.strip("IVX")
    if label.form == LETTERED and not (is_roman or (len(number) == 1 and number != "Q")):
        return None
    caption = caption_of(rest, trusted=depth > 1 or is_roman)
    if not caption and label.form == DECIMAL and (depth > 1 or label.closer):
        return _definition_heading(text, label, depth)
    if not caption or not number:
        return None
    words = caption.split()
    is_whole = caption == one_line(rest)
    if label.form == LETTERED and not is_roman:
        # "A." also begins a witness's answer, and any letter can be an initial.
        if not is_title_case(words) or (not is_whole and (number == "A" or len(words) == 1)):
            return None
        style = "letter"
    elif is_roman:
        style = "roman"
    else:
        first = words[0].lower().rstrip(".,")
        is_unit = (first in UNITS or first in SCALES) and (
            (len(words) == 1 and not label.closer) or not words[0].istitle()
        )
        if is_unit or (first in MONTHS and depth == 1) or (depth > 1 and number[0] == "0"):
            return None
        if depth == 1 and not label.closer:
            # A bare number also begins footnotes, addresses and citations.
            is_plain = is_whole and caption.replace(" ", "").isalpha() and "\n" not in text
            is_short = len(number) <= 2 and label.number == number
            if not is_short or not is_plain or not is_title_case(words):
                return None
        style = f"decimal{depth}"
    title = title_of(text[: label.text_start] + caption)
    return Heading(style, title, NUMBERED, number.replace("-", "."))


def _definition_heading(text: str, label: Label, depth: int) -> Heading | None:
    """A numbered definition has its term for a caption, so that it ends the one before it."""
    rest = text[label.text_start :]
    for term, _, is_quoted in definitions_in(rest[:LONGEST_TITLE])[:1]:
        if rest.find(term.split()[0]) <= len("The term “"):
            title = title_of(text[: label.text_start] + (f"“{term}”" if is_quoted else term))
            return Heading(f"decimal{depth}", title, NUMBERED, label.number.replace("-", "."))
    return None


def _cjk_heading(text: str, label: Label, division: Division) -> Heading | None:
    line, caption = text.partition("\n")[0].strip(), _CJK_CAPTION().match(text, label.end)
    if not caption or is_tabular(line):
        return None
    is_caption = len(line) <= LONGEST_CJK_CAPTION and not any(mark in line for mark in "。，：；")
    title = title_of(line if is_caption else text[: caption.end()])
    return Heading(division.name, title, _RANKS[division.heads or ""], label.number)
