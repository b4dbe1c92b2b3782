"""Categories that only the rest of the pair can settle."""

from __future__ import annotations

from collections.abc import Iterable

from ..model.changes import Change
from ..model.versions import Version
from ..work import Work
from .capitals import recapitalized, respelled_sections
from .categories import change_category
from .noisy_stretches import misread
from .note_marks import NoteMarks

# Between two such files, what looks like recognition noise is an edit of a code or a name.
_TYPED_FORMATS = ("docx", "xlsx", "html", "xml", "csv", "tsv")


def in_context(changes: list[Change], before: Version, after: Version, work: Work) -> list[Change]:
    changes = list(changes)
    # Most pairs lack most categories, and one pass spares a pass for each.
    found = {(e.category, e.column_label) for change in work.each(changes) for e in change.edits}
    found |= {(change.category, None) for change in changes if not change.edits}
    categories, marks = {category for category, _ in found}, NoteMarks(changes, work)
    if "contents" in categories:
        from .price_lists import prices

        for index, change in list(prices(changes, before, after, work)):
            changes[index] = change
    if "layout" in categories:
        _settle(changes, "reference", marks.redirected(before, after))
    if ("figure", None) in found:
        from .decimal_labels import displaced_labels

        _settle(changes, "renumbering", marks.followed())
        _settle(changes, "renumbering", displaced_labels(changes, work))
    if "renumbering" in categories:
        from .levels import changed_levels

        _settle(changes, "wording", changed_levels(changes, work))
    _settle(changes, "layout", recapitalized(changes, before, after, work))
    if before.reader not in _TYPED_FORMATS or after.reader not in _TYPED_FORMATS:
        _settle(changes, "ocr", misread(changes, before.cut, after.cut, work))
    if "reference" in categories:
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
