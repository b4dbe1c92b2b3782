"""Categories that only the rest of the pair can settle."""

from __future__ import annotations

from collections.abc import Iterable

from ..model.changes import Change
from ..model.versions import Version
from ..work import Work
from .capitals import recapitalized, respelled_sections
from .categories import change_category
from .decimal_labels import displaced_labels
from .noisy_stretches import misread
from .note_marks import NoteMarks
from .price_lists import prices

# Between two such files, what looks like recognition noise is an edit of a code or a name.
_TYPED_FORMATS = ("docx", "xlsx", "html", "xml", "csv", "tsv")


def in_context(changes: list[Change], before: Version, after: Version, work: Work) -> list[Change]:
    changes = list(changes)
    for index, change in list(prices(changes, before, after, work)):
        changes[index] = change
    marks = NoteMarks(changes, work)
    _settle(changes, "reference", marks.redirected(before, after))
    _settle(changes, "renumbering", marks.followed())
    _settle(changes, "layout", recapitalized(changes, before, after, work))
    if before.reader not in _TYPED_FORMATS or after.reader not in _TYPED_FORMATS:
        _settle(changes, "ocr", misread(changes, before.cut, after.cut, work))
    _settle(changes, "renumbering", displaced_labels(changes, work))
    if any(edit.category == "reference" for change in changes for edit in change.edits):
        from .followed_references import followed_references

        _settle(changes, "renumbering", followed_references(changes, before, after, work))
    return respelled_sections(changes, after.cut.outline)


def _settle(changes: list[Change], category: str, found: Iterable[tuple[int, list[int]]]) -> None:
    """`found` has each change's index and those of its edits, which a whole passage lacks."""
    for index, numbers in list(found):
        change, settled = changes[index], set(numbers)
        edits = [
            edit._replace(category=category) if number in settled else edit
            for number, edit in enumerate(change.edits)
        ]
        changes[index] = change._replace(
            category=change_category([edit.category for edit in edits] or [category]),
            edits=edits,
            figures=[figure for figure in change.figures if edits and figure.edit not in settled],
        )
