"""Finds where a defined term is used. It fetches unchanged text, which few pairs need."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...grammar.definitions import Definition, definitions_in
from ...model.versions import Version
from ...text.normalize import mask
from ...text.raw import is_cjk, lowered
from ...work import Work

MOST_SECTIONS_LISTED = 50
# A longer version is a code of many laws, each with its own terms. There a term's uses are sought
# in the largest division around its definition that is no longer than the second figure.
LONGEST_LAW = 2_000_000
LONGEST_DIVISION = 100_000


class TermUses:
    def __init__(self, version: Version, work: Work) -> None:
        self._cut, self._fetch, self._work = version.cut, version.fetch, work
        self._texts: dict[tuple[int, int], tuple[str, str]] = {}
        self._openings: dict[tuple[str, int, int], list[int]] = {}
        self._defined: dict[int, set[str]] = {}

    def of(self, definition: Definition, place: int) -> tuple[int, list[str]]:
        """Their count and their sections, for a term defined at `place`. Its definition is none."""
        starts, term = self._cut.starts, definition.term
        first, last = self._scope(place)
        text, lower = self._text(first, last)
        opening = lowered(term.split()[0]).removesuffix("y") or "y"
        if (opening, first, last) not in self._openings:  # Many terms open with the same word.
            self._work.spend(len(text) // 1000)
            self._openings[opening, first, last] = list(_places(opening, lower))
        offsets = []
        for at in self._work.each(
            _uses(definition, text, lower, self._openings[opening, first, last]), 3
        ):
            offset = starts[first] + at
            index = bisect_right(starts, offset) - 1
            if index not in self._defined:
                passage = text[starts[index] - starts[first] : starts[index + 1] - starts[first]]
                self._defined[index] = {d.term.casefold() for d in definitions_in(passage)}
            if term.casefold() not in self._defined[index]:
                offsets.append(offset)
        sections = dict.fromkeys(map(self._cut.outline.section_at, offsets))
        return len(offsets), [section for section in sections if section][:MOST_SECTIONS_LISTED]

    def _scope(self, place: int) -> tuple[int, int]:
        """The indexes of the first passage to search, and of the one after the last."""
        starts, outline = self._cut.starts, self._cut.outline
        if starts[-1] <= LONGEST_LAW:
            return 0, len(starts) - 1
        start = place - place % LONGEST_DIVISION
        span = start, min(start + LONGEST_DIVISION, starts[-1])
        heading = following = outline.heading_at(place)
        while heading >= 0:
            limit = outline.starts[heading] + LONGEST_DIVISION
            while following < len(outline.starts) and (
                following == heading or outline.parents[following] >= heading
            ):
                following += 1
                if outline.starts[following - 1] > limit:
                    break
            end = outline.starts[following] if following < len(outline.starts) else starts[-1]
            if end > limit:
                break
            span, heading = (outline.starts[heading], end), outline.parents[heading]
        return bisect_right(starts, span[0]) - 1, bisect_left(starts, span[1])

    def _text(self, first: int, last: int) -> tuple[str, str]:
        """As it is, and in lower case."""
        if (first, last) not in self._texts:
            ids = self._cut.passage_ids[first:last]
            passages = self._fetch(set(ids))
            texts = [mask(*passages[passage_id]) for passage_id in self._work.each(ids)]
            # Lowering a text that is not ASCII takes twelve bytes a character while it runs.
            self._texts[first, last] = "".join(texts), "".join(map(lowered, texts))
        return self._texts[first, last]


def _places(word: str, text: str) -> Iterator[int]:
    """`find` runs through a text several times as fast as a pattern does."""
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def _uses(definition: Definition, text: str, lower: str, places: list[int]) -> list[int]:
    """The places at which the term or its plural begins."""
    term = definition.term
    # A capitalized term in quotes is used with its capitals.
    is_exact = (definition.is_quoted and not term.islower()) or term.isupper()
    searched, sought = (text, term) if is_exact else (lower, term.lower())
    pattern = r"\s+".join(map(re.escape, sought.split()))
    if is_exact and " " in term and not term.isupper():  # "This License" opens its sentence.
        pattern = f"(?i:{re.escape(term[0])})" + pattern[len(re.escape(term[0])) :]
    if pattern.endswith("y"):
        pattern = pattern[:-1] + "(?:y|ies)"
    use_at = re.compile(pattern + ("" if is_cjk(term[-1]) else r"(?:e?s)?\b")).match
    is_spaced = not is_cjk(term[0])
    uses = (at for at in places if use_at(searched, at))
    return [at for at in uses if not (is_spaced and text[at - 1 : at].isalnum())]
