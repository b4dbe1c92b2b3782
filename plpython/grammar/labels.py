"""Reads the label at the head of a passage, and the cross-references in its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.raw import lazy
from .references import AFTER_A_FIGURE

# Words of one kind name the same things: "§ 4" may be cited as "section 4" or "clause 4".
KINDS = {
    word: words.split()[0]
    for words in (
        "section § sec clause rule subsection subclause sección",
        "article art artikel artículo",
        "paragraph ¶ para subparagraph absatz abs alinéa apartado",
        *("chapter kapitel chapitre capítulo", "part teil", "subpart", "title titre título"),
        *("appendix", "annex anlage annexe anexo", "schedule", "exhibit", "attachment"),
        *("table", "figure fig"),
    )
    for word in words.split()
}
_PLURALS = {"§§": "§", "¶¶": "¶", "appendices": "appendix", "annexes": "annex"} | {
    f"{word}s": word for word in KINDS if word.isascii() and word != "annexe"
}
_ABBREVIATIONS = "secs|sec|arts|art|paras|para|abs|figs|fig"
_WORD = (
    rf"(?P<word>§§?|¶¶?|(?i:(?:{_ABBREVIATIONS})\b\.?"
    rf"|(?:{'|'.join(filter(str.isalpha, (*KINDS, *_PLURALS)))})\b))\s*+"
)
# Atomic groups, because before Python 3.11.5 a possessive repeat of a group can overrun.
_NUMBER = (
    r"(?:\d{1,5}[A-Za-z]{0,2}|[IVXL]{2,7}|[A-Z])(?>(?:[-.–]\d{1,5}[a-z]?){0,6})"
    r"(?![\w%]|,\d{3}|[-.][a-z\d]|-\w)"
)
_ITEM = r"(?:\d{1,3}[a-z]?|[A-Za-z]|[a-z]{2}|[ivxl]{3,6}|[A-Z]{2}|[IVX]{3,5})"
_ITEMS = rf"(?:\({_ITEM}\))"
_HEAD = lazy(
    rf"[\s#*_>]*+(?P<label>{_WORD}(?P<named>{_NUMBER})(?![(,])"
    r"|(?P<decimal>(?:\d{1,3}|[A-Z])(?:\.\d{1,4}){1,6})(?=\.?\**\s++[^\d\s$%])"
    rf"|(?P<items>(?>{_ITEMS}+))(?=[\s*A-Z])|(?P<bare>{_ITEM})(?=[.)]\**\s))[\s.):*_—–-]*+"
)
_CITATION = (
    rf"(?=[\w(])(?P<number>{_NUMBER})?(?P<items>(?>{_ITEMS}*))"
    r"(?:\s++(?:Absatz|Abs\.)\s*+(?P<absatz>\d{1,3}[a-z]?)\b)?"
)
_REFERENCE = lazy(rf"(?<![\w§¶]){_WORD}{_CITATION}")
_NEXT_IN_LIST = lazy(rf"(?:,?\s++(?:and|or|through|to|und|bis|et|y)|,)\s++(?P<cited>{_CITATION})")
_WITHIN = lazy(rf"\s++of\s++{_WORD}{_CITATION}")
_OF_ANOTHER = lazy(
    r"\s*+(?:(?:in|to)\s++(?:the\s++)?[\[A-Z]|of\s++(?!(?i:this|these)\b)|thereof)"
    # Elsewhere the statute's name comes after any further subdivisions.
    r"|(?:,?\s++(?:Satz|Nummer|Nr\.|Buchstabe|Abs\.|Absatz|und|oder|bis|§§?|\d++[a-z]?|[a-z])(?!\w)){0,20}"
    r"\s++(?:(?:de[rsl]|de\s++la|du)\s|[A-Z][a-z]{0,5}[A-Z])"
)
_IN_ANOTHER = lazy(r"(?:U\.?S\.?C\.?|C\.?F\.?R\.?|Code|Act|\],?|RFC\s?\d+,?)\s*\Z")
_NEXT_WORD = lazy(r"\s*+(\w*)")
_OPENS_TEXT = lazy(r"[(\[“‘\"'„«]*+[^\W\d]|§")
_PARTS = lazy(r"\w+")


class Head(NamedTuple):
    label: str  # as printed, without the punctuation after it
    kind: str | None  # None for an item, which belongs to what precedes it
    names: tuple[str, ...]  # "4.2"; or "a", "1" for "(a)(1)"
    end: int
    is_set_off: bool  # by punctuation, as a reference that begins a line is not


class Reference(NamedTuple):
    start: int
    end: int
    kind: str
    number: str | None  # None in "paragraph (b)", which is relative to where it stands
    items: tuple[str, ...]


def head_of(text: str) -> Head | None:
    found = _HEAD().match(text)
    if not found or " | " in text:
        return None
    label, end = " ".join(found["label"].split()), found.end()
    if found["items"] or found["bare"]:
        is_figure = label.strip("()").isdigit() and not _OPENS_TEXT().match(text, end)  # "(20)"
        return None if is_figure else Head(label, None, tuple(_PARTS().findall(label)), end, True)
    if text[end : end + 1].islower() or (_is_plural(found) and found["word"] != "§§"):
        return None  # "Section 4 applies to" and "2.5 percent" begin sentences.
    kind = _kind(found) if found["word"] else "section"
    is_set_off = bool(found["decimal"] or text[found.end("label") : end].strip())
    return Head(label, kind, (_plain(found["named"] or found["decimal"]),), end, is_set_off)


def references_in(text: str, start: int) -> Iterator[Reference]:
    """Those to this document: not "section 5 of the Act" or "18 CFR § 35.1"."""
    end = start
    for first in _REFERENCE().finditer(text, start):
        if (
            first.start() < end
            or not (first["number"] or first["items"])
            or _is_quantity(text, first)
        ):
            continue
        if _IN_ANOTHER().search(text, max(first.start() - 24, 0), first.start()):
            continue
        listed = [_reference(first, first.start(), _kind(first))]
        while (more := _NEXT_IN_LIST().match(text, listed[-1].end)) and _continues(first, more):
            listed.append(_reference(more, more.start("cited"), listed[0].kind))
        end = listed[-1].end
        while (outer := _WITHIN().match(text, end)) and (outer["number"] or outer["items"]):
            end = outer.end()
            whole = _reference(outer, 0, _kind(outer))
            listed = [
                inner._replace(
                    kind=whole.kind, number=whole.number, items=whole.items + inner.items
                )
                for inner in listed
                if inner.number is None
            ]
        if not _OF_ANOTHER().match(text, end):
            yield from listed


def _reference(found: re.Match[str], start: int, kind: str) -> Reference:
    number = found["number"] and _plain(found["number"])
    items = _PARTS().findall(f"{found['items']} {found['absatz'] or ''}")
    return Reference(start, found.end(), kind, number, tuple(items))


def _continues(first: re.Match[str], more: re.Match[str]) -> bool:
    """After a singular, a bare number is as likely a quantity or the next item of a sentence."""
    is_alike = bool(more["cited"]) and bool(first["number"]) == bool(more["number"])
    is_marked = _is_plural(first) or " or " in more[0] or "." in (more["number"] or "")
    return is_alike and is_marked and not _is_quantity(more.string, more)


def _is_quantity(text: str, found: re.Match[str]) -> bool:
    following = _NEXT_WORD().match(text, found.end())
    return not found["items"] and following is not None and following[1] in AFTER_A_FIGURE


def _is_plural(found: re.Match[str]) -> bool:
    return (found["word"] or "").lower().rstrip(".") in _PLURALS


def _kind(found: re.Match[str]) -> str:
    word = found["word"].lower().rstrip(".")
    return KINDS.get(_PLURALS.get(word, word), word)


def _plain(number: str) -> str:
    return number.replace("–", "-")


def split_title(title: str) -> tuple[str, str]:
    """A heading's label and its caption, either of which may be empty."""
    found = _HEAD().match(f"{title} ")
    return (found["label"], title[found.end() :]) if found else ("", title)
