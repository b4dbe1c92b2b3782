"""Reads cross-references: a number after "section" or the like is a name, not a quantity."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.raw import LONGEST_GAP, lazy, look_back, word_set
from .divisions import Division, cited_division
from .labels import CJK_LABEL, ITEM, NUMBER, WORD
from .vocabulary import MONTHS, SCALES, UNITS

AFTER_A_FIGURE = frozenset((*UNITS, *SCALES, *MONTHS, "business", "calendar", "per")) - {"may"}
# How far back "sections 1, 2, 3 and 4" is followed to its first word.
LIST_REACH = 80
_LONGEST_WORD = 16

_JOINS = word_set("and or through to und oder bis et ou à y o a")
_LEADING_ON = _JOINS | {"of"}
_WORD = lazy(rf"(?<![\w§¶]){WORD}(?=[\dA-Z(])")
_CITED = lazy(
    rf"(?:(?P<number>{NUMBER})|(?=\())(?P<items>(?>(?:{ITEM})*))"
    r"(?:\s++(?:Absatz|Abs\.)\s*+(?P<absatz>\d{1,3}[a-z]?)\b)?"
)
_CJK_REFERENCE = lazy(CJK_LABEL)
_JOINING = rf"(?:,?\s++(?:{'|'.join(sorted(_JOINS))})|,)\s++"
_CAPTION = r"\s\([A-Z][a-z][^()]{1,60}\)"
_JOIN = lazy(rf"{_JOINING}|{_CAPTION}{_JOINING}(?=\S++{_CAPTION})")
_WITHIN = lazy(rf"\s++of\s++{WORD}")
_OF_ANOTHER = lazy(
    r"(?:\s++\([^()]{3,60}\))?\s*+(?:(?:in|to|under)\s++(?:the\s++)?[\[A-Z]|of\s++(?!(?i:this|these)\b)|thereof)"
    r"|,\s++as\s++amended|,?\s++(?!Governing|Applicable)"
    r"(?:[A-Z][a-z]++\s++){0,4}(?:Code|Act|Law|Statutes|Regulations)\b"
    r"|\s++[A-Z][a-z]{0,4}\.\s?[a-z]{2,5}\."
    # Elsewhere the statute's name comes after any further subdivisions.
    r"|(?:,?\s++(?:Satz|Nummer|Nr\.|Buchstabe|Abs\.|Absatz|und|oder|bis|§§?|\d++[a-z]?|[a-z])(?!\w)){0,20}"
    r"\s++(?:(?:de[rsl]|de\s++la|du)\s(?!présente?\b|presente\b)|[A-Z][a-z]{0,5}[A-Z]"
    r"|[A-ZÄÖÜ][\w-]+(?:gesetz|ordnung|buch))"
)
_IN_ANOTHER = lazy(
    r"(?:U\.?S\.?C\.?|C\.?F\.?R\.?|Code|Act|\],?|RFC\s?\d+,?|》"
    r"|(?:Exhibit|Schedule|Annex|Appendix|Attachment|Article) [A-Z\d]{1,5},"
    r"|the [A-Z][a-z]++ [A-Z][a-z]++,|(?<!本)(?:法|法典|条例|公约|条约))\s*\Z"
)
# As in "under Master Lease Section 3". German capitalizes every noun, and so cannot tell.
_AFTER_A_NAME = lazy(
    r"(?:(?:(?<=[a-z] )[A-Z][a-z]++|\b[A-Z]{3,}+) (?:Section|Article|Clause|Paragraph)s?"
    r"|\b[A-Z]{3,}+ §§?) \Z"
)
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
    for citation in citations_in(text, _opening(text, first), last + _LONGEST_WORD):
        if citation.start <= first and last <= citation.end + (first == last):
            return citation
    return None


def _opening(text: str, position: int) -> int:
    """Steps back to where a citation that reaches `position` can begin."""
    lead = look_back(text, position, LIST_REACH)
    words = lead.rsplit(None, 2)[-2:]
    is_within_word = bool(lead) and not lead[-1].isspace()
    previous = words[0] if is_within_word and words else "".join(words[-1:])
    if (
        previous in _LEADING_ON
        or previous.endswith(",")
        or previous.isupper()
        or cited_division(
            previous.lstrip('(["“').rpartition("'")[2].rpartition("’")[2].rpartition("—")[2]
        )
        or (text[position : position + 1].islower() and word_after(text, position) in _LEADING_ON)
    ):
        return position - len(lead)
    return position - len(words[-1]) if is_within_word else position


def citations_in(text: str, start: int, end: int) -> Iterator[Citation]:
    """Those that begin in a span."""
    position = start
    while word := _WORD().search(text, position, end):
        position = word.end()
        division = cited_division(word["word"])
        if division and (first := _cited_at(text, position)):
            citation = _citation(text, word.start(), first, division)
            position = citation.end
            yield citation
    for found in () if text.isascii() else _CJK_REFERENCE().finditer(text, start, end):
        reference = Reference(*found.span(), found["unit"], found["ordinal"], ())
        yield Citation(*found.span(), [reference], not _follows_another(text, found.start()))


def _cited_at(text: str, start: int) -> re.Match[str] | None:
    """Not the 30 of "under this section 30 days remain". In "Section 4 Hours" a caption follows."""
    found = _CITED().match(text, start)
    if not found or not found[0]:
        return None
    return found if found["items"] or word_after(text, found.end()) not in AFTER_A_FIGURE else None


def _citation(text: str, start: int, first: re.Match[str], division: Division) -> Citation:
    listed = [_reference(first, start, division.kind)]
    while (join := _JOIN().match(text, listed[-1].end)) and (more := _cited_at(text, join.end())):
        # After a singular, a bare number is as likely a quantity or the next item of a sentence.
        is_marked = " or " in join[0] or "." in (more["number"] or "")
        if not division.is_plural and not (
            is_marked and bool(first["number"]) == bool(more["number"])
        ):
            break
        listed.append(_reference(more, more.start(), division.kind))
    end = listed[-1].end
    is_internal = division.kind not in _UNLABELLED and not _follows_another(text, start)
    while (
        (within := _WITHIN().match(text, end))
        and (holder := cited_division(within["word"]))
        and (outer := _cited_at(text, within.end()))
    ):
        end, whole = outer.end(), _reference(outer, 0, holder.kind)
        is_internal &= all(inner.number is None for inner in listed)
        listed = [
            inner._replace(kind=whole.kind, number=whole.number, items=whole.items + inner.items)
            for inner in listed
        ]
    return Citation(start, end, listed, is_internal and not _OF_ANOTHER().match(text, end))


def _follows_another(text: str, start: int) -> bool:
    lead = look_back(text, start, 24)
    named = lead + text[start : start + _LONGEST_WORD].partition(" ")[0] + " "
    return bool(_IN_ANOTHER().search(lead) or _AFTER_A_NAME().search(named))


def _reference(found: re.Match[str], start: int, kind: str) -> Reference:
    number = found["number"] and found["number"].replace("–", "-")
    items = _PARTS().findall(f"{found['items']} {found['absatz'] or ''}")
    return Reference(start, found.end(), kind, number, tuple(items))


def word_after(text: str, position: int) -> str:
    following = _NEXT_WORD().match(text, position)
    return following[1] if following else ""
