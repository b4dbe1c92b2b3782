"""Unnumbered captions that run into their paragraphs, known by their type."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

from ...grammar.remarks import is_remark
from ...text.raw import lazy, word_set
from .captions import VERBS, title_of
from .nesting import RUN_IN, Heading

# Fewer in a whole document are emphasis.
FEWEST_CAPTIONS = 3
# Before fewer words, or with a colon and no sentence after it, it is the label of a field.
FEWEST_WORDS_AFTER = 6
_VERB_REACH = 40

_OPENERS = word_set("The A An Each Any All No If We You This Either Neither")
_MARKDOWN = lazy(r"(\*\*|__|\*|_)(?=\w)([^*_]{1,600}+)\1")
_CLOSERS = ".:—– \r\n"
_PARTING = lazy(r"\s*+[.:—–]\s*+(?=[^\sa-z])")


def run_in_heading(text: str, lead_end: int) -> Heading | None:
    """Of a passage that is emphasized up to `lead_end`."""
    caption = text[:lead_end].rstrip(_CLOSERS)
    parting = _PARTING().match(text, len(caption))
    if not parting or not caption.lstrip()[:1].isupper() or is_remark(caption.lstrip()):
        return None
    words = text[parting.end() :].split(None, _VERB_REACH)
    is_sentence = words[0] in _OPENERS or not VERBS.isdisjoint(words)
    if len(words) < FEWEST_WORDS_AFTER or (":" in parting[0] and not is_sentence):
        return None
    return Heading("run-in", title_of(caption), RUN_IN)


def markdown_run_in(text: str) -> Heading | None:
    lead = _MARKDOWN().match(text)
    return run_in_heading(lead[2] + text[lead.end() :], len(lead[2])) if lead else None


def stray_run_ins(found: dict[int, Heading]) -> list[int]:
    """Their places. One that recurs under a single heading names a speaker or a field."""
    places, strays = [], []
    for is_run_in, group in groupby(found, lambda place: found[place].rank == RUN_IN):
        if is_run_in:
            places += (own := list(group))
            counts = Counter(found[place].title for place in own)
            strays += [place for place in own if counts[found[place].title] > 1]
    return strays if len(places) - len(strays) >= FEWEST_CAPTIONS else places
