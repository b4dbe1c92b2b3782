"""Recognizes a passage that is, or begins with, a heading."""

from string import ascii_lowercase

from ...grammar import divisions
from ...grammar.cells import is_barred
from ...grammar.definitions import definitions_in
from ...grammar.divisions import Division
from ...grammar.labels import CJK, DECIMAL, LETTERED, Label, label_at
from ...grammar.vocabulary import MONTHS, SCALES, UNITS
from ...text.raw import collapse, lazy, word_set
from .captions import (
    LONGEST_CAPTION,
    LONGEST_TITLE,
    MOST_WORDS,
    caption_of,
    ends_in_mid_phrase,
    is_tabular,
    is_title_case,
    title_of,
)
from .nesting import ANNEX, CAPITALS, DIVISION, LAST_LEVEL, NUMBERED, SECTION, STATEMENT, Heading

__all__ = ["Heading", "heading_of", "styled_heading"]

# One word in capitals that is shorter than this is an abbreviation or a table's cell.
SHORTEST_CAPITALS = 5
# A bold sentence, such as a risk factor's caption, is no longer than this.
LONGEST_STATEMENT = 600
# A Chinese or Japanese caption is no longer than this; what is longer is the article's text.
LONGEST_CJK_CAPTION = 30

_RANKS = {divisions.ANNEX: ANNEX, divisions.DIVISION: DIVISION, divisions.SECTION: SECTION}
_CELL_WORDS = word_set("TOTAL TOTALS SUBTOTAL REDACTED CONFIDENTIAL AMOUNT NUMBER FALSE PERCENT")

_MARKDOWN = lazy(r"(#{1,6})[ \t\xa0]{1,3}+(?!of | )([^\n]*)")
_UNDERLINED = lazy(r"(?!Page \d)([^\n]{1,100})\n(?:(={3,})|-{3,})[ \t\r]*+(?:\n|\Z)")
_GERMAN_ORDINAL = lazy(r"[A-Z][a-zöü]{1,12}te[rs] (Buch|Teil|Titel|Kapitel|Abschnitt)\b")
_CJK_CAPTION = lazy(r"\s*+[（(][^）)\n]{1,30}[）)]|(?=\s|\Z)")
_DIGIT_GROUP = lazy(r"\d[.,/:-]\d|\d{5}|[$%=@_]|\d, \d{4}")
_SENTENCES = lazy(r"(?<!\.[A-Z])\. |\?")
_LONG_WORD = lazy(r"[^\W\d_]{4}")


def heading_of(passage: str) -> Heading | None:
    text = passage.lstrip()
    if not text or text[0].islower() or text[0] == "(":
        return None
    if text[0] == "#":
        match = _MARKDOWN().match(text)
        title = match[2].strip("#*_ \t\r") if match else ""
        is_heading = match and title and not is_barred(match[0])
        return styled_heading(title, len(match[1])) if match and is_heading else None
    if underlined := _UNDERLINED().match(text):
        title = underlined[1]
        if title[0].isalnum() and "  " not in title.strip() and not is_tabular(title):
            return styled_heading(title, 1 if underlined[2] else 2)
    text = text[: 2 * LONGEST_CAPTION].rstrip()
    if text.startswith("**"):
        text = text.replace("**", "").strip() or text
    label = label_at(text)
    if label and label.start == 0:
        if label.form == CJK:
            return _cjk_heading(text, label)
        if label.division and label.division.heads in _RANKS:
            return _named_heading(text, label, label.division)
        if label.form in (DECIMAL, LETTERED) and label.closer in ("", "."):
            return _numbered_heading(text, label)
    if (
        len(text) <= LONGEST_TITLE
        and text[-1] != "."
        and (ordinal := _GERMAN_ORDINAL().match(text))
    ):
        return Heading(ordinal[1].lower(), title_of(text), DIVISION)
    return _capitals_heading(text)


def styled_heading(passage: str, level: int, is_whole: bool = False) -> Heading:
    """A heading that its markup declares, at a level from 1 to 9.

    The last level is also that of a line that is merely bold, so there its own label counts first.
    `is_whole` says that the markup covers the whole passage, and not just its first line.
    """
    level = min(max(level, 1), LAST_LEVEL)
    if level == LAST_LEVEL:
        label = label_at(passage)
        if label and label.division and label.division.name == "note":
            return Heading("note", title_of(passage), NUMBERED, label.number)
        title = title_of(passage)
        is_sentence = title.endswith(("…", ".", "?")) and not title.isupper()
        if is_sentence and is_whole and len(passage.strip()) <= LONGEST_STATEMENT:
            return heading_of(passage) or Heading("statement", title, STATEMENT)
        return heading_of(passage) or Heading("capitals", title, CAPITALS)
    return Heading(f"level{level}", title_of(passage), level)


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
    is_whole = caption == collapse(rest)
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


def _cjk_heading(text: str, label: Label) -> Heading | None:
    line, caption = text.partition("\n")[0].strip(), _CJK_CAPTION().match(text, label.end)
    if not caption or not label.division or not label.division.heads or is_tabular(line):
        return None
    is_caption = len(line) <= LONGEST_CJK_CAPTION and not any(mark in line for mark in "。，：；")
    title = title_of(line if is_caption else text[: caption.end()])
    return Heading(label.division.name, title, _RANKS[label.division.heads], label.number)


def _capitals_heading(text: str) -> Heading | None:
    if not text[:2].isupper():
        return None
    first_line, _, later_lines = text.partition("\n")
    if has_text := not text.isupper():
        if not first_line.isupper() or later_lines.lstrip()[:1].islower():
            return None
        if later_lines.lstrip().partition("\n")[0].isupper():
            return None
        text = first_line.rstrip()
    words = text.split()
    if len(words) > MOST_WORDS // 2 or ends_in_mid_phrase(words) or text[-1] in '.!)"”':
        return None
    if not _LONG_WORD().search(text):
        return None
    if not text[0].isalpha() or words[0] in ("Q.", "Q:", "A:", "Q") or words[0] in _CELL_WORDS:
        return None
    if max(map(len, words)) < SHORTEST_CAPITALS - (len(words) > 1) or is_tabular(text):
        return None
    if "    " in first_line.strip() or _DIGIT_GROUP().search(text) or _SENTENCES().search(text):
        return None
    return Heading("capitals", title_of(text).rstrip(":"), CAPITALS, has_text=has_text)
