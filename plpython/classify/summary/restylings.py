"""Tells the edits that only respell or rename something. No other words fold as repeats."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from ...grammar.divisions import DIVISIONS
from ...grammar.duties import FORCES, NEGATION, states_rule, terms_in
from ...grammar.labels import head_of
from ...model.changes import Change, Edit
from ...model.versions import Version
from ...text.raw import is_cjk, lazy, look_back, word_set
from ...work import Work
from ..punctuation import is_same_wording
from ..quoting import new_span, new_text

_BATCH = 2_000  # passages
_SHORTEST_STEM = 3
_MOST_NAMES = 8  # that one edit is made in
_MOST_SEARCHES = 200  # through a whole version. Further renamings are shown.
_REACH = 16  # characters

_ALIKE = (
    word_set("such the this that these those said which"),
    word_set("on upon"),
    word_set("he she they it his her their its him them"),
)
_DETERMINED = lazy(r"(?i)\b(?:the|an?|each|any|such|every|no|les?|la|une?|el|los|las)\s+$")
_NAME_GOES_ON = lazy(r"\s++([A-Z]\w++)")
_NAME_BEGAN = lazy(r"[a-z,]\s++([A-Z]\w++)\s++$")
_NEXT_WORD = lazy(r"\s*+(\w*+)")

Place = tuple[Change, Edit]


class Restylings:
    def __init__(self, before: Version, after: Version, work: Work) -> None:
        self._before, self._after, self._work = before, after, work
        self._is_in = cache(self._search)

    def is_one(self, old: str, new: str, places: Sequence[Place]) -> bool:
        """Of one edit, with all the places where it is made."""
        if _respells(old.lower(), new.lower()):
            return True
        if self._is_in.cache_info().currsize >= _MOST_SEARCHES:
            return False
        if is_cjk((old + new)[0]):
            is_party = any(_is_party(*place) for place in places)
            return is_party and all(self._renames_unspaced(old, *place) for place in places)
        if not (old and new):
            return all(_is_header_line(old + new, change) for change, _ in places)
        if old[0].isupper() and new[0].isupper():
            # Where either name stays in use, one party or thing has taken another's place.
            rests = {_rest_of_name(*place) for place in places}
            return len(rests) <= _MOST_NAMES and all(
                not self._is_in(lead + new + trail, False)
                and not self._is_in(lead + old + trail, True)
                for lead, trail in rests
            )
        return any(_is_party(*place) for place in places) and not self._is_in(old, True)

    def _renames_unspaced(self, old: str, change: Change, edit: Edit) -> bool:
        """Nothing shows where such a word ends, so the edit is taken with its neighbours."""
        text, (start, end) = new_text(change), new_span(change, edit)
        return not self._is_in(look_back(text, start, 1) + old + text[end : end + 1], True)

    def _search(self, words: str, is_after: bool) -> bool:
        version, parts = self._after if is_after else self._before, words.split() or [""]
        edge = "" if any(map(is_cjk, words)) else r"\b"
        found = re.compile(edge + r"\s+".join(map(re.escape, parts)) + edge).search
        ids = sorted(set(version.cut.passage_ids))
        for first in range(0, len(ids), _BATCH):
            passages = version.fetch(ids[first : first + _BATCH]).values()
            if any(parts[0] in raw and found(raw) for raw, _ in self._work.each(passages, 2)):
                return True
        return False


def _respells(old: str, new: str) -> bool:
    """Also true of a plural, of "Sec." for "Section", and of one small word for its like."""
    shorter, longer = sorted((old, new), key=len)
    names = {(d := DIVISIONS.get(word.removesuffix("."))) and d.name for word in (old, new)}
    return (
        (is_same_wording(old, new) and any(map(str.isalnum, longer)))
        or (len(names) == 1 and None not in names)
        or (len(shorter) >= _SHORTEST_STEM and longer == f"{shorter}s")
        or any(old in words and new in words for words in _ALIKE)
    )


def _is_header_line(words: str, change: Change) -> bool:
    """Such as "Subchapter I - General", which a code prints above each of its sections."""
    head, text = head_of(words), new_text(change).rstrip()
    return bool(head and head.kind) and text[-1:] not in ".;:," and not states_rule(text)


def _rest_of_name(change: Change, edit: Edit) -> tuple[str, str]:
    """The capitalized word that follows an edit, or else the one before it within a sentence."""
    text, (start, end) = new_text(change), new_span(change, edit)
    if trail := _NAME_GOES_ON().match(text, end):
        return "", f" {trail[1]}"
    lead = _NAME_BEGAN().search(look_back(text, start, 2 * _REACH))
    return (f"{lead[1]} " if lead else ""), ""


def _is_party(change: Change, edit: Edit) -> bool:
    """As in "the customer shall". Other nouns, such as "the right to", are no mere names."""
    text, (start, end) = new_text(change), new_span(change, edit)
    if is_cjk(text[end : end + 1] or " "):
        return any(force != NEGATION for _, force in terms_in(text, end + 1, end + 2))
    following = found[1] if (found := _NEXT_WORD().match(text, end)) else ""
    is_bound = FORCES.get(following, NEGATION) != NEGATION
    return is_bound and _DETERMINED().search(look_back(text, start, _REACH)) is not None
