"""The words that are stored beside verbatim text, where the views could not work them out."""

from __future__ import annotations

from ...model.changes import Change
from ...text.raw import collapse
from ...text.unwrap import words
from .packing import NO_WORDS, Words


def change_words(change: Change) -> Words:
    return (
        _words(change.before_text, change.before_blanked),
        _words(change.after_text, change.after_blanked),
    )


def edit_words(change: Change) -> list[Words]:
    """Empty if no edit has any, as in a change whose own texts have none."""
    old, new = change.before_blanked, change.after_blanked
    a, b = change.before_start or 0, change.after_start or 0
    found = [
        (
            _words(edit.removed, old and old[edit.before_start - a : edit.before_end - a]),
            _words(edit.inserted, new and new[edit.after_start - b : edit.after_end - b]),
        )
        if edit.category != "furniture"
        else NO_WORDS
        for edit in change.edits
    ]
    return found if any(map(NO_WORDS.__ne__, found)) else []


def _words(verbatim: str | None, blanked: str | None) -> str | None:
    if verbatim is None or (blanked is None and "\n" not in verbatim):
        return None
    found = words(verbatim if blanked is None else blanked)
    return None if found == collapse(verbatim) else found
