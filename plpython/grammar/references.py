"""Reads cross-references: a number after "section" or the like is a name, not a quantity."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.raw import LONGEST_GAP, lazy, look_back
from .divisions import Division, cited_division
from .labels import CJK_LABEL, ITEM, NUMBER, WORD
from .vocabulary import MONTHS, SCALES, UNITS

AFTER_A_FIGURE = frozenset((*UNITS, *SCALES, *MONTHS, "business", "calendar", "per")) - {"may"}
# How far back "sections 1, 2, 3 and 4" is followed to its first word.
LIST_REACH = 80

_CITED = (
    rf"(?P<cited>(?:(?P<number>{NUMBER})|(?={ITEM}))(?P<items>(?>(?:{ITEM})*))"
    r"(?:\s++(?:Absatz|Abs\.)\s*+(?P<absatz>\d{1,3}[a-z]?)\b)?)"
)
_REFERENCE = lazy(rf"(?<![\w§¶]){WORD}{_CITED}")
_CJK_REFERENCE = lazy(CJK_LABEL)
_NEXT_IN_LIST = lazy(rf"(?:,?\s++(?:and|or|through|to|und|oder|bis|et|ou|à|y|o|a)|,)\s++{_CITED}")
_WITHIN = lazy(rf"\s++of\s++{WORD}{_CITED}")
_OF_ANOTHER = lazy(
    r"\s*+(?:(?:in|to)\s++(?:the\s++)?[\[A-Z]|of\s++(?!(?i:this|these)\b)|thereof)"
    # Elsewhere the statute's name comes after any further subdivisions.
    r"|(?:,?\s++(?:Satz|Nummer|Nr\.|Buchstabe|Abs\.|Absatz|und|oder|bis|§§?|\d++[a-z]?|[a-z])(?!\w)){0,20}"
    r"\s++(?:(?:de[rsl]|de\s++la|du)\s|[A-Z][a-z]{0,5}[A-Z])"
)
_IN_ANOTHER = lazy(r"(?:U\.?S\.?C\.?|C\.?F\.?R\.?|Code|Act|\],?|RFC\s?\d+,?|》)\s*\Z")
_NEXT_WORD = lazy(rf"\s{{0,{LONGEST_GAP}}}+([^\W\d_]*+)")
# These parts of a German section bear no label that could be looked up.
_UNLABELLED = ("satz", "nummer", "buchstabe")
_PARTS = lazy(r"\w+")


class Reference(NamedTuple):
    start: int
    end: int
    kind: str
    number: str | None  # None in "paragraph (b)", which is relative to where it stands
    items: tuple[str, ...]


class Citation(NamedTuple):
    """A phrase such as "sections 4 and 5 of this Part"."""

    start: int
    end: int
    references: list[Reference]
    is_internal: bool  # as "section 5 of the Act" and "18 CFR § 35.1" are not


def references_in(text: str, start: int) -> Iterator[Reference]:
    """Those to this document."""
    for citation in citations_in(text, start, len(text)):
        if citation.is_internal:
            yield from citation.references


def citation_around(text: str, start: int, end: int) -> Citation | None:
    """The one that holds a span, but for punctuation and spaces at the span's ends."""
    span = text[start:end]
    first = end - len(span.lstrip(" \n,.;:"))
    last = max(first, start + len(span.rstrip(" \n,.;:")))
    citations = citations_in(text, max(0, start - LIST_REACH), end + LIST_REACH)
    return next(
        (c for c in citations if c.start <= first and last <= c.end + (first == last)), None
    )


def citations_in(text: str, start: int, end: int) -> Iterator[Citation]:
    position = start
    while first := _REFERENCE().search(text, position, end):
        position = first.end("word")
        division = cited_division(first["word"])
        if division and not _is_quantity(text, first):
            citation = _citation(text, first, division)
            position = citation.end
            yield citation
    for found in _CJK_REFERENCE().finditer(text, start, end) if "第" in text else ():
        reference = Reference(*found.span(), found["unit"], found["ordinal"], ())
        yield Citation(*found.span(), [reference], not _follows_another(text, found.start()))


def _citation(text: str, first: re.Match[str], division: Division) -> Citation:
    listed = [_reference(first, first.start(), division.kind)]
    while (more := _NEXT_IN_LIST().match(text, listed[-1].end)) and _continues(
        first, more, division
    ):
        listed.append(_reference(more, more.start("cited"), division.kind))
    end, is_internal = listed[-1].end, not _follows_another(text, first.start())
    is_internal &= division.kind not in _UNLABELLED
    while (outer := _WITHIN().match(text, end)) and (holder := cited_division(outer["word"])):
        end, whole = outer.end(), _reference(outer, 0, holder.kind)
        is_internal &= all(inner.number is None for inner in listed)
        listed = [
            inner._replace(kind=whole.kind, number=whole.number, items=whole.items + inner.items)
            for inner in listed
        ]
    return Citation(first.start(), end, listed, is_internal and not _OF_ANOTHER().match(text, end))


def _follows_another(text: str, start: int) -> bool:
    return _IN_ANOTHER().search(look_back(text, start, 24)) is not None


def _reference(found: re.Match[str], start: int, kind: str) -> Reference:
    number = found["number"] and found["number"].replace("–", "-")
    items = _PARTS().findall(f"{found['items']} {found['absatz'] or ''}")
    return Reference(start, found.end(), kind, number, tuple(items))


def _continues(first: re.Match[str], more: re.Match[str], division: Division) -> bool:
    """After a singular, a bare number is as likely a quantity or the next item of a sentence."""
    is_alike = bool(first["number"]) == bool(more["number"]) or division.is_plural
    is_marked = division.is_plural or " or " in more[0] or "." in (more["number"] or "")
    return is_alike and is_marked and not _is_quantity(more.string, more)


def _is_quantity(text: str, found: re.Match[str]) -> bool:
    """The 30 of "under this section 30 days remain". In "Section 4 Hours" a caption follows."""
    return not found["items"] and word_after(text, found.end()) in AFTER_A_FIGURE


def word_after(text: str, position: int) -> str:
    following = _NEXT_WORD().match(text, position)
    return following[1] if following else ""
