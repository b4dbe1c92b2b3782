"""Finds the edited cross-references that only follow a provision to its new number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..grammar.labels import Head, head_of, label_at
from ..grammar.references import Reference, citation_around
from ..model.changes import Change, Edit
from ..model.outline import Outline
from ..model.regions import Region
from ..model.versions import Cut
from ..work import Work
from .quoting import new_span, new_text, old_span, old_text
from .renumbering import relabelling

# These are cited by their kind, so "Table 4" never follows a section.
_NUMBERED_ALIKE = ("section", "article", "paragraph")


def followed_references(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> Iterator[tuple[int, list[int]]]:
    relabellings = _Relabellings(changes, before.outline, after.outline, work)
    for index, change in enumerate(work.each(changes, 5)):
        numbers = [
            number
            for number, edit in enumerate(change.edits)
            if edit.category == "reference" and relabellings.explain(change, edit)
        ]
        if numbers:
            yield index, numbers


class _Relabellings:
    """The labels that the pair changes, which its changes and outlines tell without its text."""

    def __init__(self, changes: Sequence[Change], old: Outline, new: Outline, work: Work) -> None:
        self._changes, self._old, self._new, self._work = changes, old, new, work

    def explain(self, change: Change, edit: Edit) -> bool:
        self._work.spend(40)
        old = citation_around(old_text(change), *old_span(change, edit))
        new = citation_around(new_text(change), *new_span(change, edit))
        if not (old and new and old.is_internal and new.is_internal):
            return False
        here = self._new.heading_at(edit.after_start)
        return len(old.references) == len(new.references) and all(
            self._is_followed(was, now, here)
            for was, now in zip(old.references, new.references, strict=True)
        )

    def _is_followed(self, old: Reference, new: Reference, here: int) -> bool:
        if old.kind != new.kind or len(old.items) != len(new.items):
            return False
        if old.number != new.number and not self._is_renumbered(old, new):
            return False
        place = new.number or _number(self._new, here)
        return all(
            was == now or (place, was, now) in self._items
            for was, now in zip(old.items, new.items, strict=True)
        )

    def _is_renumbered(self, old: Reference, new: Reference) -> bool:
        kinds = _NUMBERED_ALIKE if old.kind in _NUMBERED_ALIKE else (old.kind,)
        if any((kind, old.number, new.number) in self._numbers for kind in kinds):
            return True
        olds, news = self._captions
        caption = olds.get((old.kind, old.number))
        if caption is None:  # No heading bears the number, so it is an item's.
            is_item = old.kind in _NUMBERED_ALIKE
            return is_item and (None, old.number, new.number) in self._numbers
        return bool(caption) and (
            news.get((new.kind, new.number)) == caption != news.get((old.kind, old.number))
        )

    @cached_property
    def _heads(self) -> list[tuple[Head, Head, int, bool]]:
        """Each old and new label, its section, and whether it is that section's own."""
        found = []
        for change in self._work.each(self._changes, 10):
            for edit in change.edits:
                if edit.category == "renumbering":
                    span = Region(*old_span(change, edit), *new_span(change, edit))
                    old, new = relabelling(old_text(change), new_text(change), span) or (None, None)
                    if old and new:
                        section = self._new.heading_at(edit.after_start)
                        found.append((old, new, section, _number(self._new, section) in new.names))
        return found

    @cached_property
    def _numbers(self) -> set[tuple[str | None, str | None, str | None]]:
        return {
            (old.kind or ("section" if is_heading else None), old.names[0], new.names[0])
            for old, new, _, is_heading in self._heads
            if old.kind == new.kind and not old.label.startswith("(")
        }

    @cached_property
    def _items(self) -> set[tuple[str | None, str, str]]:
        """With the number of the section that each is in."""
        return {
            (_number(self._new, section), was, now)
            for old, new, section, _ in self._heads
            if old.kind is None
            for was, now in zip(old.names, new.names, strict=False)
        }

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
    while heading >= 0:
        label = label_at(outline.titles[heading])
        if label and not label.number.startswith("("):
            return label.number
        heading = outline.parents[heading]
    return None
