"""Finds the edited cross-references that only follow a provision to its new number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from ..grammar.divisions import ANNEX
from ..grammar.labels import Head, head_of, label_at
from ..grammar.references import Citation, Reference, citation_around
from ..model.changes import Change, Edit
from ..model.outline import Outline
from ..model.versions import Version
from ..work import Work
from .parent_items import ParentItems
from .quoting import new_span, new_text, old_span, old_text
from .renumbering import relabelled

# These are cited by their kind, so "Table 4" never follows a section.
_NUMBERED_ALIKE = ("section", "article", "paragraph")
_THROUGH = ("through", "to", "bis", "à", "a")

_Name = tuple[str, str | None, int]  # a heading's number, its kind and its annex


def followed_references(
    changes: Sequence[Change], before: Version, after: Version, work: Work
) -> Iterator[tuple[int, list[int]]]:
    relabellings = _Relabellings(changes, before.cut.outline, after, work)
    for index, change in enumerate(work.each(changes, 5)):
        numbers = [
            number
            for number, edit in enumerate(change.edits)
            if edit.category == "reference" and relabellings.explain(change, edit)
        ]
        if numbers:
            yield index, numbers


class _Relabellings:
    """The labels that the pair changes."""

    def __init__(self, changes: Sequence[Change], old: Outline, after: Version, work: Work) -> None:
        self._changes, self._work = changes, work
        self._parent_items, self._parents = ParentItems(after, work), cache(self._find_parents)
        self._old, self._new = old, after.cut.outline

    def explain(self, change: Change, edit: Edit) -> bool:
        self._work.spend(40)
        old = citation_around(old_text(change), *old_span(change, edit))
        new = citation_around(new_text(change), *new_span(change, edit))
        if not (old and new and old.is_internal and new.is_internal):
            return False
        if _spans(old_text(change), old) != _spans(new_text(change), new):
            return False  # The range has taken in a provision, or let one go.
        here = self._new.heading_at(edit.after_start)
        return len(old.references) == len(new.references) and all(
            self._is_followed(was, now, here)
            for was, now in zip(old.references, new.references, strict=True)
        )

    def _is_followed(self, old: Reference, new: Reference, here: int) -> bool:
        if old.kind != new.kind or len(old.items) != len(new.items):
            return False
        if old.number != new.number and not self._is_renumbered(old, new, here):
            return False
        place = new.number or _number(self._new, here)
        return all(
            was == now
            or (
                (place, was, now) in self._items
                and (not depth or new.items[depth - 1] in self._parents(place, was, now))
            )
            for depth, (was, now) in enumerate(zip(old.items, new.items, strict=True))
        )

    def _find_parents(self, place: str | None, was: str, now: str) -> set[str]:
        """Those of all the items in a section that were relabelled in one way."""
        return set[str]().union(*map(self._parent_items.of, self._items[place, was, now]))

    def _is_renumbered(self, old: Reference, new: Reference, here: int) -> bool:
        kinds = _NUMBERED_ALIKE if old.kind in _NUMBERED_ALIKE else (old.kind,)
        scopes = [*self._new.holders(here), -1]
        if any(
            (kind, old.number, new.number, n) in self._numbers for kind in kinds for n in scopes
        ):
            return True
        olds, news = self._captions
        caption = olds.get((old.kind, old.number))
        if caption is None:  # No heading bears the number, so it is an item's.
            is_item = old.kind in _NUMBERED_ALIKE
            return is_item and any(
                (None, old.number, new.number, n) in self._numbers for n in scopes
            )
        return bool(caption) and (
            news.get((new.kind, new.number)) == caption != news.get((old.kind, old.number))
        )

    @cached_property
    def _heads(self) -> list[tuple[Head, Head, int]]:
        """Each old and new label, and its offset in the new version."""
        found = []
        for change in self._work.each(self._changes, 10):
            for edit in change.edits:
                if edit.category == "renumbering" and (heads := relabelled(change, edit)):
                    found.append((*heads, edit.after_start))
        return found

    @cached_property
    def _numbers(self) -> set[tuple[str | None, str | None, str | None, int]]:
        """The kind, both numbers, and the heading under which a bare number means the provision."""
        found = set[tuple[str | None, str | None, str | None, int]]()
        for old, new, offset in self._heads:
            if old.kind == new.kind and not old.label.startswith("("):
                section = self._new.heading_at(offset)
                is_heading = _number(self._new, section) in new.names
                scope = self._scope(section) if is_heading else _annex(self._new, section)
                kind = old.kind or ("section" if is_heading else None)
                found.add((kind, old.names[0], new.names[0], scope))
        return found

    def _scope(self, section: int) -> int:
        """An annex numbers its provisions anew, and so may each article."""
        parent = self._new.parents[section]
        return parent if _name(self._new, section) in self._restarted else _annex(self._new, parent)

    @cached_property
    def _restarted(self) -> set[_Name]:
        """The names that several headings bear."""
        headings = self._work.each(range(len(self._new.titles)), 5)
        names = Counter(filter(None, (_name(self._new, heading) for heading in headings)))
        return {name for name, count in names.items() if count > 1}

    @cached_property
    def _items(self) -> dict[tuple[str | None, str, str], list[int]]:
        """Their offsets, by the number of the section that each is in and its two names."""
        found = defaultdict(list)
        for old, new, offset in self._heads:
            if old.kind is None:
                number = _number(self._new, self._new.heading_at(offset))
                for place in {number, self._parent_items.clause_of(offset) or number}:
                    for was, now in zip(old.names, new.names, strict=False):
                        found[place, was, now].append(offset)
        return found

    @cached_property
    def _captions(self) -> list[dict[tuple[str, str | None], str]]:
        """Of each version, by kind and number. Empty where several headings bear the number."""
        sides: list[dict[tuple[str, str | None], str]] = [{}, {}]
        for captions, outline in zip(sides, (self._old, self._new), strict=True):
            for title in self._work.each(outline.titles, 5):
                if head := head_of(title):
                    name = head.kind or "section", head.names[0]
                    captions[name] = "" if name in captions else title[head.end :].casefold()
        return sides


def _number(outline: Outline, heading: int) -> str | None:
    """Of a section, or of the nearest numbered one that holds it."""
    for holder in outline.holders(heading):
        label = label_at(outline.titles[holder])
        if label and not label.number.startswith("("):
            return label.number
    return None


def _name(outline: Outline, heading: int) -> _Name | None:
    head = head_of(outline.titles[heading])
    return head and (head.names[0], head.kind, _annex(outline, outline.parents[heading]))


def _annex(outline: Outline, heading: int) -> int:
    """The annex that is or holds a heading, or -1."""
    for holder in outline.holders(heading):
        label = label_at(outline.titles[holder])
        if label and label.division and label.division.heads == ANNEX:
            return holder
    return -1


def _spans(text: str, citation: Citation) -> list[int | None]:
    """How far each range of a citation reaches, as "sections 2 through 4" does by 2."""
    reaches: list[int | None] = []
    for first, last in pairwise(citation.references):
        if text[first.end : last.start].strip() in _THROUGH:
            a, b = (_last_count(reference) for reference in (first, last))
            reaches.append(None if a is None or b is None else b - a)
    return reaches


def _last_count(reference: Reference) -> int | None:
    name = reference.items[-1] if reference.items else (reference.number or "").rpartition(".")[2]
    return int(name) if name.isdecimal() else ord(name) if len(name) == 1 else None
