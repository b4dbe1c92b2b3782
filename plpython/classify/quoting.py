"""The words of a change and of its edits, without furniture."""

from __future__ import annotations

from ..model.changes import Change, Edit
from ..text.raw import look_back
from ..text.unwrap import words

LONGEST_QUOTE = 160
CONTEXT = 48
# Of raw text, which is enough to give that much context across a page break.
_REACH = 400


def old_text(change: Change) -> str:
    return change.before_blanked or change.before_text or ""


def new_text(change: Change) -> str:
    return change.after_blanked or change.after_text or ""


def old_span(change: Change, edit: Edit) -> tuple[int, int]:
    """Within `old_text`."""
    base = change.before_start or 0
    return edit.before_start - base, edit.before_end - base


def new_span(change: Change, edit: Edit) -> tuple[int, int]:
    base = change.after_start or 0
    return edit.after_start - base, edit.after_end - base


def both_sides(change: Change, edit: Edit) -> list[tuple[str, int, int]]:
    """The old text and the new, each with the edit's span in it."""
    return [
        (old_text(change), *old_span(change, edit)),
        (new_text(change), *new_span(change, edit)),
    ]


def edit_words(change: Change, edit: Edit) -> tuple[str, str]:
    removed, inserted = edit.removed, edit.inserted
    if change.before_blanked:
        removed = change.before_blanked[slice(*old_span(change, edit))]
    if change.after_blanked:
        inserted = change.after_blanked[slice(*new_span(change, edit))]
    return words(removed), words(inserted)


def surroundings(change: Change, edit: Edit) -> tuple[str, str]:
    """The words before and after an edit, each with the space that parts it from the edit."""
    if edit.inserted:
        text, (start, end) = new_text(change), new_span(change, edit)
    else:
        text, (start, end) = old_text(change), old_span(change, edit)
    lead, trail = words(look_back(text, start, _REACH)), words(text[end : end + _REACH])
    lead += " " * (bool(lead) and any(map(str.isspace, text[start - 1 : start + 1])))
    return lead, " " * (bool(trail) and any(map(str.isspace, text[end - 1 : end + 1]))) + trail


def opening(text: str) -> str:
    return words(text[: 4 * LONGEST_QUOTE])


def shorten(text: str, most: int = LONGEST_QUOTE) -> str:
    """Cuts at a space, if there is one near the limit."""
    if len(text) <= most:
        return text
    cut = text.rfind(" ", most * 2 // 3, most + 1)
    return text[: cut if cut > 0 else most] + " …"


def shorten_start(text: str, most: int) -> str:
    return shorten(text[: -most - 2 : -1], most)[::-1]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
