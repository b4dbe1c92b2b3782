"""Finds the raised numbers that changed although no note took another number.

Such a mark leads to another note, or is an exponent.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..grammar.notes import RAISED, opening_label
from ..model.changes import Change, Edit
from ..model.structure import MARK
from ..model.versions import Cut
from ..text.raw import lazy
from ..work import Work
from .quoting import new_text, old_text

_BEFORE_RAISED = lazy(f"^[^{RAISED}]++(?=.)")


def redirected_marks(
    changes: Sequence[Change], after: Cut, work: Work
) -> Iterator[tuple[int, list[int]]]:
    marks = [
        (index, number, labels)
        for index, change in enumerate(work.each(changes))
        for number, edit in enumerate(change.edits)
        if edit.category == "layout" and (labels := _labels(edit, after))
    ]
    moved = _moved_labels(changes, work) if marks else set()
    for index, number, labels in marks:
        if moved.isdisjoint(labels):
            yield index, [number]


def _labels(edit: Edit, after: Cut) -> set[str]:
    """The two numbers, if an edit puts one mark for another."""
    texts = [_BEFORE_RAISED().sub("", text) for text in (edit.removed, edit.inserted)]
    if not all(text.strip("[]^").isdigit() for text in texts):
        return set()
    mark = after.blocks.at(MARK, edit.after_start)
    is_mark = mark.attributes.get("role") == "note_mark" if mark else not edit.inserted.isascii()
    labels = {found[0] for text in texts if (found := opening_label(f"{text} "))}
    return labels if is_mark and len(labels) == 2 else set()


def _moved_labels(changes: Sequence[Change], work: Work) -> set[str]:
    """Those that a note takes or gives up, if only by coming or going."""
    moved: set[str] = set()
    for change in work.each(changes, 4):
        found = (opening_label(text) for text in (old_text(change), new_text(change)))
        old, new = (label[0] if label else "" for label in found)
        if old != new:
            moved |= {old, new}
    return moved
