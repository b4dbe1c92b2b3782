"""Which marks each change puts on the pages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pgredline.engine.model.structure import NOTE
from pgredline.readers.pdf.attributes import Place
from pgredline.reports.annotated.places import Places
from pgredline.reports.flow import Changed, flow
from pgredline.reports.marking import Marker, is_set_aside
from pgredline.reports.model import Change, Report, Version
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import origin_of, place_of

Meaning = Literal["inserted", "removed", "moved"]


class Mark(NamedTuple):
    shape: Literal["Highlight", "Caret"]
    meaning: Meaning
    places: list[Place]  # Empty if it could not be placed.
    text: str


def after_marks(report: Report, places: Places) -> Iterator[tuple[Change, list[Mark]]]:
    found = flow(report)
    left_at = {
        block.change.change_id: block.at
        for block in found.blocks + found.notes
        if isinstance(block, Changed) and (block.role == "origin" or block.change.kind == "removed")
    }
    for change in report.changes:
        yield change, list(_after(report, change, places, left_at.get(change.change_id)))


def _after(report: Report, change: Change, places: Places, left_at: int | None) -> Iterator[Mark]:
    marker = Marker(report, change)

    def caret(offset: int | None, meaning: Meaning, text: str) -> Mark:
        place = None if offset is None else places.point(offset)
        return Mark("Caret", meaning, [place] if place else [], one_line(text))

    if change.after_start is None or change.after_end is None:
        yield caret(left_at, "removed", marker.before())
        return
    skips = _outside(report, change, report.after, change.after_start)
    if change.kind == "added":
        yield Mark(
            "Highlight", "inserted", places.of(change.after_start, change.after_end, skips), ""
        )
    elif change.kind == "moved":
        lines = places.of(change.after_start, change.after_end, skips)
        yield Mark("Highlight", "moved", lines, f"Moved {origin_of(report, change)}".strip())
        if left_at is not None:
            yield caret(left_at, "moved", f"Moved to {place_of(report, change)}: {marker.before()}")
    for edit in change.edits:
        old = one_line(marker.before(edit.before_start, edit.before_end))
        if old:
            yield caret(edit.after_start, "removed", old)
        if lines := places.of(edit.after_start, edit.after_end, skips):
            yield Mark("Highlight", "inserted", lines, old and f"Was: {old}")
        elif not old or edit.inserted_words.strip():  # such as a space or a cell's boundary
            yield caret(edit.after_start, "inserted", f"Inserted: {edit.inserted!r}")


def before_marks(report: Report, places: Places) -> Iterator[tuple[Change, list[Mark]]]:
    for change in report.changes:
        if change.before_start is None or change.before_end is None:
            continue
        skips = _outside(report, change, report.before, change.before_start)
        marks = []
        if change.kind != "modified":
            lines = places.of(change.before_start, change.before_end, skips)
            marks.append(
                Mark("Highlight", "moved" if change.kind == "moved" else "removed", lines, "")
            )
        for edit in change.edits:
            lines = places.of(edit.before_start, edit.before_end, skips)
            marks.append(Mark("Highlight", "removed", lines, ""))
        yield change, marks


def _outside(
    report: Report, change: Change, version: Version, first: int
) -> Callable[[int, int], bool]:
    """A paragraph that runs over a page break encloses furniture and notes that are not its own."""
    if is_set_aside(report, change):
        return lambda start, end: False
    in_note = bool(version.blocks.at(NOTE, first))
    return lambda start, end: (
        bool(version.blocks.at(NOTE, start)) != in_note
        or version.typesetting.mask(version.body[start:end], start).isspace()
    )
