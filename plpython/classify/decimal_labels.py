"""Finds the edited decimals, such as "4.2" before a caption, that are labels and no figures.

A label changes because another passage takes it or gives one up, or because its section's did.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..grammar.labels import label_at
from ..grammar.references import AFTER_A_FIGURE, word_after
from ..model.changes import Change, Edit
from ..work import Work
from .quoting import new_text, old_text
from .renumbering import relabelled


def displaced_labels(changes: Sequence[Change], work: Work) -> Iterator[tuple[int, list[int]]]:
    found = [
        (index, number, edit)
        for index, change in enumerate(work.each(changes))
        if change.category == "figure"
        for number, edit in enumerate(change.edits)
        if "." in edit.removed[1:3] and edit.column_label is None and _is_label(change, edit)
    ]
    if not found:
        return
    unsure = {index for index, _, _ in found}
    others = [change for index, change in enumerate(changes) if index not in unsure]
    given_up = {_label(old_text(change)) for change in work.each(others, 4)}
    taken = {_label(new_text(change)) for change in work.each(others, 4)}
    edits = [edit for change in others for edit in change.edits]
    # A clause that is split or merged gains or loses a label in its midst.
    for edit in work.each(edits, 4):
        if edit.category in ("wording", "obligation"):
            given_up.add(_label(edit.removed))
            taken.add(_label(edit.inserted))
    shifts = {_wholes(e.removed, e.inserted) for e in edits if e.category == "renumbering"}
    found.sort(key=lambda entry: changes[entry[0]].kind != "moved")
    for index, number, edit in work.each(found, 5):
        old, new = edit.removed, edit.inserted
        was, now = _wholes(old, new)
        follows_section = (was, now) in shifts and old[len(was) :] == new[len(now) :]
        if follows_section or old in taken or new in given_up or changes[index].kind == "moved":
            given_up.add(old)
            taken.add(new)
            shifts.add((was, now))
            yield index, [number]


def _is_label(change: Change, edit: Edit) -> bool:
    heads = relabelled(change, edit)
    return heads is not None and (heads[0].label, heads[1].label) == (edit.removed, edit.inserted)


def _label(text: str) -> str | None:
    """The number that a passage opens with, unless a unit follows."""
    label = label_at(text)
    is_label = label and word_after(text, label.text_start).lower() not in AFTER_A_FIGURE
    return label.number if label and is_label else None


def _wholes(old: str, new: str) -> tuple[str, str]:
    return old.partition(".")[0], new.partition(".")[0]
