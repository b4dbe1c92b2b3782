"""Judges the edits of notes' marks by what became of the notes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..grammar.notes import RAISED, opening_label
from ..model.changes import Change, Edit
from ..model.structure import MARK
from ..model.versions import Cut, Version
from ..text.raw import lazy
from ..work import Work
from .quoting import new_text, old_text

_RAISED_END = lazy(f"[{RAISED}]++$")
_BRACKETED = lazy(r"\[\d{1,3}\]")


class NoteMarks:
    def __init__(self, changes: Sequence[Change], work: Work) -> None:
        self._changes, self._work = changes, work

    def redirected(self, before: Version, after: Version) -> Iterator[tuple[int, list[int]]]:
        """Marks that come, go or change while no note does: they are moved, or are exponents."""
        fewest = 1 if before.reader == after.reader else 2  # A format may lack the marks.
        for index, number, edit in self._edits("layout"):
            labels = {
                _label(edit.removed, edit.before_start, before.cut),
                _label(edit.inserted, edit.after_start, after.cut),
            }
            numbers = labels - {""}
            if len(labels) == 2 and len(numbers) >= fewest and self._moved.isdisjoint(numbers):
                yield index, [number]

    def followed(self) -> Iterator[tuple[int, list[int]]]:
        """Numbers in brackets, which could be figures, that change as a note's label does."""
        for index, number, edit in self._edits("figure"):
            if _BRACKETED().fullmatch(edit.removed) and _BRACKETED().fullmatch(edit.inserted):
                is_bare = all(
                    f.kind == "number" for f in self._changes[index].figures if f.edit == number
                )
                if is_bare and (edit.removed[1:-1], edit.inserted[1:-1]) in self._relabellings:
                    yield index, [number]

    def _edits(self, category: str) -> Iterator[tuple[int, int, Edit]]:
        return (
            (index, number, edit)
            for index, change in enumerate(self._work.each(self._changes))
            for number, edit in enumerate(change.edits)
            if edit.category == category
        )

    @cached_property
    def _relabellings(self) -> set[tuple[str, str]]:
        """Old and new. One is empty for a note that comes or goes."""
        found = set()
        for change in self._work.each(self._changes, 4):
            old, new = (opening_label(text) for text in (old_text(change), new_text(change)))
            found.add((old[0] if old else "", new[0] if new else ""))
        return {(old, new) for old, new in found if old != new}

    @cached_property
    def _moved(self) -> set[str]:
        return {label for labels in self._relabellings for label in labels}


def _label(text: str, offset: int, cut: Cut) -> str:
    """The number of the mark that one side of an edit is or ends with; else empty."""
    if raised := _RAISED_END().search(text):
        text = raised[0]
    else:
        mark = text.strip("[]^").isdigit() and cut.blocks.at(MARK, offset)
        if not mark or mark.attributes.get("role") != "note_mark":
            return ""
    found = opening_label(f"{text} ")
    return found[0] if found else ""
