"""The defined terms whose definitions changed, and where each is used."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from ...grammar.definitions import Definition, definitions_in
from ...grammar.labels import head_of
from ...model.changes import Change
from ...model.summary import DefinitionChange
from ...model.versions import Version
from ...text.normalize import mask
from ...text.raw import is_cjk
from ...work import Work
from ..categories import MINOR
from ..quoting import new_span, new_text, old_text
from .folds import Folding

# A definition's items reach this many passages past it.
MOST_ITEMS = 12
MOST_SECTIONS_LISTED = 50


def definition_changes(
    folding: Folding, before: Version, after: Version, work: Work
) -> list[DefinitionChange]:
    found: dict[str, tuple[Definition, str, int]] = {}
    old, new = _Reader(before, work), _Reader(after, work)
    for index, change in work.each(folding.substantial(), 8):
        for definition, kind in _changed(change, old, new):
            name = definition.term.casefold()
            if name not in found:
                found[name] = definition, kind, index + 1
            elif found[name][1] != kind:  # Dropped in one place and new in another.
                ordinal = index + 1 if kind == "new" else found[name][2]
                found[name] = definition, "amended", ordinal
    return [
        DefinitionChange(definition.term, kind, ordinal, *new.uses(definition, kind))
        for definition, kind, ordinal in found.values()
    ]


def _changed(change: Change, old: _Reader, new: _Reader) -> Iterator[tuple[Definition, str]]:
    olds, news = definitions_in(old_text(change)), definitions_in(new_text(change))
    old_terms, new_terms = ({d.term.casefold() for d in side} for side in (olds, news))
    yield from ((d, "dropped") for d in olds if d.term.casefold() not in new_terms)
    yield from ((d, "new") for d in news if d.term.casefold() not in old_terms)
    edits = [edit for edit in change.edits if edit.category not in MINOR]
    offsets = [definition.offset for definition in news]
    for edit in edits if news else ():
        at = bisect_right(offsets, new_span(change, edit)[1]) - 1
        # Before the first defining word, only its own sentence is part of the definition.
        if at >= 0 or ". " not in new_text(change)[new_span(change, edit)[1] : offsets[0]]:
            definition = news[max(at, 0)]
            if definition.term.casefold() in old_terms:
                yield definition, "amended"
    is_altered = edits or change.kind in ("added", "removed")
    if is_altered and not (olds or news) and "efinition" in (change.section or "").lower():
        reader, start = (old, change.before_start) if change.kind == "removed" else (new, None)
        text = old_text(change) if change.kind == "removed" else new_text(change)
        if head_of(text) and (holder := reader.holder(start or change.after_start or 0)):
            yield holder, "amended"


class _Reader:
    """Fetches a version's unchanged text, which few pairs need."""

    def __init__(self, version: Version, work: Work) -> None:
        self._cut, self._fetch, self._work = version.cut, version.fetch, work

    def holder(self, offset: int) -> Definition | None:
        """The definition that opens the list that an item is in."""
        index = bisect_right(self._cut.starts, offset) - 1
        ids = self._cut.passage_ids[max(index - MOST_ITEMS, 0) : index]
        passages = self._fetch(set(ids))
        for passage_id in reversed(ids):
            text = mask(*passages[passage_id]).strip()
            if definitions := definitions_in(text):
                return None if text.endswith(".") else definitions[-1]
            if not head_of(text):
                break
        return None

    def uses(self, definition: Definition, kind: str) -> tuple[int, list[str]]:
        """Outside its definition. A capitalized term in quotes is used with its capitals."""
        term = definition.term
        is_exact = (definition.is_quoted and not term.islower()) or term.isupper()
        body, term = (self._body, term) if is_exact else (self._lower_body, term.lower())
        self._work.spend(len(body) // 1000)
        pattern = r"\s+".join(map(re.escape, term.split()))
        if not is_cjk(term[-1]):
            pattern += r"(?:e?s)?\b"
        offsets = [
            use.start()
            for use in self._work.each(re.finditer(pattern, body))
            if is_cjk(term[0]) or not body[use.start() - 1 : use.start()].isalnum()
        ]
        offsets = [offset for offset in offsets if not self._defines(offset, term, kind)]
        sections = dict.fromkeys(map(self._cut.outline.section_at, offsets))
        return len(offsets), [section for section in sections if section][:MOST_SECTIONS_LISTED]

    def _defines(self, offset: int, term: str, kind: str) -> bool:
        index = bisect_right(self._cut.starts, offset) - 1
        return kind != "dropped" and term.casefold() in self._defined_in(index)

    def _defined_in(self, index: int) -> set[str]:
        if index not in self._defined:
            text = self._body[self._cut.starts[index] : self._cut.starts[index + 1]].strip()
            self._defined[index] = {found.term.casefold() for found in definitions_in(text)}
        return self._defined[index]

    @cached_property
    def _defined(self) -> dict[int, set[str]]:
        return {}

    @cached_property
    def _body(self) -> str:
        ids = self._cut.passage_ids
        passages = self._fetch(set(ids))
        return "".join([mask(*passages[passage_id]) for passage_id in self._work.each(ids)])

    @cached_property
    def _lower_body(self) -> str:
        return self._body.replace("İ", "I").lower()  # The one letter whose lower case is longer.
