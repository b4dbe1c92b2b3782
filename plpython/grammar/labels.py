"""Reads the label that a passage begins with: "§ 4", "4.2", "(a)(1)", "iv." or "第三条"."""

from __future__ import annotations

from typing import NamedTuple

from ..text.raw import lazy
from .divisions import DIVISIONS, Division
from .vocabulary import CJK_NUMERALS

BULLETS = "•◦▪●○■□◆➢►‣·\uf0a7\uf0b7"

# Atomic groups, because before Python 3.11.5 a possessive repeat of a group can overrun.
ROMAN = r"(?:(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))"
LETTERS = rf"(?:{ROMAN}(?<=\w)|(?P<letter>[A-Za-z])(?P=letter)?)"
ITEM = r"\((?:\d{1,3}[A-Za-z]{0,2}|[a-z]{1,2}|[ivxl]{3,6}|[A-Z]{1,2}|[IVX]{3,5})\)"
# What follows a word such as "section".
NUMBER = (
    r"(?:(?:[LRD]\.? ?|[A-Z]{2,5}[- ]?)?\d{1,5}[A-Za-z]{0,3}"
    r"|[IVXLC]{1,7}(?:er|-?[A-Z])?|[A-Z]\d{0,4})"
    r"(?>(?:[-.–]\d{1,5}[A-Za-z]{0,2}){0,6})(?: bis(?! \d)| ter)?(?![\w%]|,\d{3}|[-.][a-z\d])"
)
WORD = r"(?P<word>§§?|¶¶?|[^\W\d_]{2,14}+\.?)\s*+"
_CJK_NUMBER = rf"[\d{CJK_NUMERALS}]"
CJK_LABEL = (
    rf"第 ?(?P<ordinal>{_CJK_NUMBER}{{1,8}}) ?(?P<unit>[编編部章节節款条條项項号號])"
    rf"(?:[之の]{_CJK_NUMBER}{{1,3}})?"
)

NAMED, CJK, DECIMAL, LETTERED, BRACKETED = "named", "cjk", "decimal", "lettered", "bracketed"
_LABEL = lazy(
    r"[\s#*_>]*+(?P<label>"
    rf"(?P<{BRACKETED}>[‘“\"'`]{{0,2}}(?>(?:{ITEM})+)(?=[\s*A-Z]|\Z)|\[\d{{1,3}}\](?=\s)"
    rf"|[（(]{_CJK_NUMBER}{{1,3}}[）)](?=[^\x00-\u2e7f])|[（(][{CJK_NUMERALS}]{{1,3}}[）)]|{_CJK_NUMBER}{{1,3}}、)"
    rf"|(?P<{DECIMAL}>(?:\d{{1,3}}|[A-Z](?=\.\d))(?:\.\d{{1,4}}){{0,6}}(?:-\d{{1,3}})?[a-z]?)"
    r"(?=[.)°]?\**+(?:\s|\Z))"
    rf"|(?P<{LETTERED}>{LETTERS})(?=[.)]\**+(?:\s|\Z))|(?P<{CJK}>{CJK_LABEL})"
    rf"|{WORD}(?P<{NAMED}>{NUMBER}|(?<=\s)(?:One|Two|ONE|TWO|[Pp]r[ei]m\w++|PR[EI]M\w++)\b)(?![(,])"
    r")(?P<closer>\.?[º°]|[.)]?)(?:\*\*|__)?(?P<dash>\s*+(?>(?:[–—:]|-(?!\d))+))?[\s*_]*+"
)
_BULLET = lazy(rf"\s*+(?:[{BULLETS}]|[-–*+](?=\s++[^\s\d$€£.]))\s*+")
_OPENS_TEXT = lazy(r"[(\[“‘\"'„«]*+[^\W\d]|§")
_VOID = lazy(
    r"(?i)\W*+(?:reserved|repealed|deleted|omitted|not used|weggefallen|abrogé|derogado|削除"
    r"|intentionally (?:left )?(?:blank|omitted|deleted|reserved))"
    r"(?:\W*+\Z|(?:\W{2}| by )[^\n]{0,24}\Z)"
)
_PARTS = lazy(r"\w+")
_UNSAID = lazy(r"[\W_⁰¹²³⁴-⁹]+")


class Label(NamedTuple):
    """By its form alone: the "4.2" of "4.2 percent" is one too."""

    form: str
    start: int
    end: int  # without the punctuation after it
    number: str  # "4.2", "IV" or "(a)(1)"
    division: Division | None
    closer: str  # the full stop, bracket or dash that sets it off, if any
    text_start: int


class Head(NamedTuple):
    """A label that opens a provision."""

    label: str
    kind: str | None  # None for an item, which belongs to what precedes it
    names: tuple[str, ...]  # "4.2"; or "a", "1" for "(a)(1)"
    end: int
    is_set_off: bool  # by punctuation, as a reference that begins a line is not


def label_at(text: str, start: int = 0) -> Label | None:
    found = _LABEL().match(text, start)
    if not found:
        return None
    division = None
    if found["word"]:
        form, division = NAMED, DIVISIONS.get(found["word"].lower().removesuffix("."))
        if not division:
            return None
    else:
        form = next(form for form in (BRACKETED, DECIMAL, LETTERED, CJK) if found[form])
        division = cjk_division(found["unit"]) if form == CJK else None
    number = found["ordinal"] or found[form].replace("–", "-")
    closer = found["closer"] + (found["dash"] or "").strip()
    return Label(form, *found.span("label"), number, division, closer, found.end())


def cjk_division(unit: str) -> Division:
    heads = "section" if unit in "条條" else None if unit in "项項号號" else "division"
    return Division(unit, unit, heads, False, False)


def bullet_end(text: str, start: int = 0) -> int | None:
    """Where the text begins, if a bullet stands at `start`."""
    found = _BULLET().match(text, start)
    return found.end() if found else None


def is_item(label: Label) -> bool:
    """Whether its form sets it off from a sentence, as that of "(a)" or "4." does."""
    return label.form == BRACKETED or (not label.division and label.closer[:1] in tuple(".)°"))


def head_of(text: str, start: int = 0) -> Head | None:
    label = label_at(text, start)
    if not label:
        return None
    printed, end = " ".join(text[label.start : label.end].split()), label.text_start
    opens_text = _OPENS_TEXT().match(text, end) is not None
    if not label.division and not (label.form == DECIMAL and "." in label.number):
        is_figure = label.number.strip("()").isdigit() and not opens_text  # "(20)"
        names = tuple(_PARTS().findall(label.number))
        return Head(printed, None, names, end, True) if is_item(label) and not is_figure else None
    if text[end : end + 1].islower() and "\n" not in text[label.end : end]:
        return None  # "Section 4 applies to" and "2.5 percent" begin sentences.
    if not label.division:
        return Head(printed, "section", (label.number,), end, True) if opens_text else None
    if label.division.is_plural and label.division.name != "§":
        return None
    if label.form == CJK and end == label.end < len(text) and text[end] not in "（(":
        return None
    is_set_off = bool(label.closer) or label.form == CJK
    return Head(printed, label.division.kind, (label.number,), end, is_set_off)


def is_void(text: str) -> bool:
    """Whether what follows a label only keeps its place, as "[Reserved]" does."""
    return _VOID().match(text) is not None


def split_title(title: str) -> tuple[str, str]:
    """A heading's label and its caption, either of which may be empty."""
    label = label_at(title)
    return (title[label.start : label.end], title[label.text_start :]) if label else ("", title)


def caption(title: str) -> str:
    """What a title says, without its label, capitals, punctuation and note marks."""
    return _UNSAID().sub("", split_title(title)[1].casefold())
