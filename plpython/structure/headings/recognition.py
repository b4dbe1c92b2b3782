"""Recognizes a passage that is, or begins with, a heading."""

import re

from ...grammar.vocabulary import CJK_NUMERALS, MONTHS, SCALES, UNITS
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
from .nesting import ANNEX, CAPITALS, DIVISION, LAST_LEVEL, NUMBERED, SECTION, Heading, parents
from .screening import screened

__all__ = ["Heading", "heading_of", "parents", "screened", "styled_heading"]

# One word in capitals that is shorter than this is an abbreviation or a table's cell.
SHORTEST_CAPITALS = 5
# A Chinese or Japanese caption is no longer than this; what is longer is the article's text.
LONGEST_CJK_CAPTION = 30

_RANKS = {
    word: rank
    for rank, words in (
        (ANNEX, "appendix annex exhibit attachment schedule anlage anhang annexe anexo"),
        (DIVISION, "title subtitle division part subpart chapter subchapter book"),
        (DIVISION, "buch teil titel kapitel abschnitt unterabschnitt"),
        (DIVISION, "livre partie titre chapitre libro parte título capítulo"),
        (SECTION, "§ section article rule clause item artikel artículo sección"),
    )
    for word in words.split()
}
_ABBREVIATIONS = {"sec": "section", "secs": "section", "art": "article", "§§": "§"}
_CELL_WORDS = word_set("TOTAL TOTALS SUBTOTAL REDACTED CONFIDENTIAL AMOUNT NUMBER FALSE PERCENT")

# Passes everything that could be a heading, and fails within the first line of anything else.
_MAY_BE_HEADING = lazy(
    r"\s*+(?:[#§第]|\*\*|\d[\d.-]{0,16}+[a-z]?[.)]?\s++\d?[^a-z\d|$]|[A-Z][IVX]{0,5}+\.[\s\d]"
    r"|[A-Z][A-Za-zíóÍÓ]{2,13}+\.?\s++(?:[\dIVXL]|[A-Z]\b|[A-Z]++-\d"
    r"|One|Two|T[ei]|[Pp]r[ei]m|Abs|Kap|Buch)"
    r"|[A-ZÀ-Ý][^a-z\n]{3,160}+(?:\n|\Z)|[^\n]{1,100}+\n(?:===|---))"
)
_MARKDOWN = lazy(r"(#{1,6})[ \t\xa0]{1,3}+(?!of | )([^\n]*)")
_UNDERLINED = lazy(r"(?!Page \d)([^\n]{1,100})\n(?:(={3,})|-{3,})[ \t\r]*+(?:\n|\Z)")
_NAMED = lazy(
    r"(§§?|[^\W\d_]{3,14}+)\.?\s*+"
    r"((?:[LRD]\.? ?)?\d{1,5}(?:er|[A-Za-z]{1,2})?(?>(?:[-.–]\d{1,5}[A-Za-z]{0,2})*)(?: bis| ter)?"
    r"|(?<=\s)(?:[A-Z]{2,4}-\d{1,3}|[IVXLC]{1,7}(?:er|-?[A-Z])?|[A-Z](?:[-.]\d{1,3})*"
    r"|One|Two|ONE|TWO|[Pp]r[ei]m\w+|PR[EI]M\w+))"
    r"(?:\.?[º°])?(?![\w(,])(?:(\.?\s*+[-–—:]++|\.)|(?=\s|\Z))\s*+"
)
_GERMAN_ORDINAL = lazy(r"[A-Z][a-zöü]{1,12}te[rs] (Buch|Teil|Titel|Kapitel|Abschnitt)\b")
_NUMBERED = lazy(
    r"(?:(?P<decimal>(?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d{1,4}){0,6}(?:-\d{1,3})?)[a-z]?(?P<dot>\.)?"
    r"|(?P<roman>(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3}))\.|(?P<letter>[A-PR-Z])\.)\s++"
)
_CJK = lazy(
    rf"第 ?([\d{CJK_NUMERALS}]{{1,8}}) ?([编編部章节節款条條])(?:[之の][\d{CJK_NUMERALS}]{{1,3}})?"
    r"(?:\s*+([（(][^）)\n]{1,30}[）)])|\s|\Z)"
)
_NOTE = lazy(r"\s*N(?:ote|OTE)\s(\d+)")
_DIGIT_GROUP = lazy(r"\d[.,/:-]\d|\d{5}|[$%=@_]|\d, \d{4}")
_SENTENCES = lazy(r"(?<!\.[A-Z])\. |\?")
_LONG_WORD = lazy(r"[^\W\d_]{4}")


def heading_of(passage: str) -> Heading | None:
    if not _MAY_BE_HEADING().match(passage):
        return None
    text = passage.lstrip()[: 2 * LONGEST_CAPTION].rstrip()
    if text[0] == "#":
        match = _MARKDOWN().match(text)
        title = match[2].strip("#*_ \t\r") if match else ""
        return styled_heading(title, len(match[1])) if match and title and title[0] != "|" else None
    if underlined := _UNDERLINED().match(text):
        title = underlined[1]
        if title[0].isalnum() and "  " not in title.strip() and not is_tabular(title):
            return styled_heading(title, 1 if underlined[2] else 2)
    if text.startswith("**"):
        text = text.replace("**", "").strip() or text
    if text[0] == "第":
        return _cjk_heading(text)
    if (named := _NAMED().match(text)) and (style := _style_of(named[1])):
        return _named_heading(text, named, style)
    if numbered := _NUMBERED().match(text):
        return _numbered_heading(text, numbered)
    if (
        (ordinal := _GERMAN_ORDINAL().match(text))
        and len(text) <= LONGEST_TITLE
        and text[-1] != "."
    ):
        return Heading(ordinal[1].lower(), title_of(text), DIVISION)
    return _capitals_heading(text)


def styled_heading(passage: str, level: int) -> Heading:
    """A heading that its markup declares, at a level from 1 to 9.

    The last level is also that of a line that is merely bold, so there its own label counts first.
    """
    level = min(max(level, 1), LAST_LEVEL)
    if level == LAST_LEVEL:
        if note := _NOTE().match(passage):
            return Heading("note", title_of(passage), NUMBERED, note[1])
        return heading_of(passage) or Heading("capitals", title_of(passage), CAPITALS)
    return Heading(f"level{level}", title_of(passage), level)


def _style_of(word: str) -> str | None:
    style = _ABBREVIATIONS.get(word.lower(), word.lower())
    return style if style in _RANKS else None


def _named_heading(text: str, label: re.Match[str], style: str) -> Heading | None:
    rank, rest = _RANKS[style], _up_to_next_label(text[label.end() :])
    head = text[: label.end()]
    if not rest:
        # With a full stop, "Exhibit A." is the last line of a sentence.
        if label[3] == "." and rank != SECTION and not head.isupper():
            return None
        return Heading(style, title_of(head).rstrip(".:-–— "), rank, label[2])
    if is_tabular(text.partition("\n")[0]):
        return None
    if caption := caption_of(rest, trusted=True):
        return Heading(style, title_of(head + caption), rank, label[2])
    ends_line = "\n" in text[label.end(2) : label.end()]
    if (ends_line or (label[3] and rank == SECTION)) and (rest[0].isupper() or rest[0] in '("“$'):
        return Heading(style, title_of(head).rstrip(".:-–— "), rank, label[2])
    return None


def _up_to_next_label(rest: str) -> str:
    lines = rest.split("\n")
    for count, line in enumerate(lines[1:], 1):
        label = _NAMED().match(line.lstrip())
        if label and label[1][0].isupper() and _style_of(label[1]):
            return "\n".join(lines[:count]).rstrip()
    return rest


def _numbered_heading(text: str, label: re.Match[str]) -> Heading | None:
    number = label["decimal"] or label["roman"] or label["letter"]
    depth = number.count(".") + number.count("-") + 1
    rest = text[label.end() :]
    caption = caption_of(rest, trusted=depth > 1 or bool(label["roman"]))
    if not caption:
        return None
    words = caption.split()
    is_whole = caption == collapse(rest)
    if label["letter"]:
        # "A." also begins a witness's answer, and any letter can be an initial.
        if not is_title_case(words) or (not is_whole and (number == "A" or len(words) == 1)):
            return None
        style = "letter"
    elif label["roman"]:
        style = "roman"
    else:
        first = words[0].lower().rstrip(".,")
        is_unit = (first in UNITS or first in SCALES) and (
            len(words) == 1 or not words[0].istitle()
        )
        if is_unit or (first in MONTHS and depth == 1) or (depth > 1 and number[0] == "0"):
            return None
        if depth == 1 and not label["dot"]:
            # A bare number also begins footnotes, addresses and citations.
            is_plain = is_whole and caption.replace(" ", "").isalpha() and "\n" not in text
            is_short = len(number) <= 2 and label[0].strip() == number
            if not is_short or not is_plain or not is_title_case(words):
                return None
        style = f"decimal{depth}"
    return Heading(style, title_of(label[0] + caption), NUMBERED, number.replace("-", "."))


def _cjk_heading(text: str) -> Heading | None:
    label = _CJK().match(text)
    line = text.partition("\n")[0].strip()
    if not label or is_tabular(line):
        return None
    is_caption = len(line) <= LONGEST_CJK_CAPTION and not any(mark in line for mark in "。，：；")
    rank = SECTION if label[2] in "条條" else DIVISION
    return Heading(label[2], title_of(line if is_caption else label[0]), rank, label[1])


def _capitals_heading(text: str) -> Heading | None:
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
