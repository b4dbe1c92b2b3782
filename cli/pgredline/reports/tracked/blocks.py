"""Tracks whole paragraphs, rows and tables that came, went or moved."""

from __future__ import annotations

from collections.abc import Sequence

from lxml.etree import _Element

from pgredline.readers.word.tags import TRACKED, W
from pgredline.reports.tracked.copies import Copies
from pgredline.reports.tracked.elements import (
    CELL,
    NOTES,
    PARAGRAPH,
    ROW,
    TABLE,
    new,
    parent_of,
)
from pgredline.reports.tracked.revisions import Revisions
from pgredline.reports.tracked.sides import Side

_CONTAINERS = CELL, f"{W}txbxContent", *NOTES, f"{W}body", f"{W}hdr", f"{W}ftr"


class Blocks:
    def __init__(self, before: Side, after: Side, copies: Copies, revisions: Revisions) -> None:
        self._before, self._after = before, after
        self._copies, self._revisions = copies, revisions
        self.moves: set[str] = set()  # The ids of the changes that Word can show as moves.
        self._move_ranges: dict[tuple[str, str], list[_Element]] = {}
        self._marked: list[_Element] = []

    def add(self, block: _Element) -> None:
        if block.tag == PARAGRAPH:
            move = self._wrap(self._after, block, "ins", "moveTo")
            self._finish(block, "moveTo" if move else "ins", move)
        else:
            self._revisions.mark_whole(block, "ins")

    def remove(
        self, blocks: Sequence[_Element], previous: _Element | None, following: _Element | None
    ) -> bool:
        """Puts them between two paragraphs. False if this stream has no place for them."""
        for block in blocks:
            if block.tag == PARAGRAPH:
                move = self._wrap(self._before, block, "del", "moveFrom")
                copy = self._copies.of(block)
            else:
                move, copy = None, self._copies.of(block)
                self._revisions.mark_whole(copy, "del")
            if not self._place(block, copy, previous, following):
                return False
            if block.tag == PARAGRAPH:
                self._finish(copy, "moveFrom" if move else "del", move)
            previous = [*copy.iter(PARAGRAPH)][-1] if block.tag != PARAGRAPH else copy
        return True

    def _wrap(self, side: Side, paragraph: _Element, name: str, move_name: str) -> str | None:
        """Returns the id of the move that the paragraph is part of. A move's edits are plain."""
        start, end = side.extents[paragraph][:2]
        marked = side.marked_in(start, end)
        move = next((m.change.change_id for m in marked if m.change.change_id in self.moves), None)
        for edit in marked if move else ():
            if edit.is_edit:
                for run in side.runs.within(max(edit.start, start), min(edit.end, end)):
                    self._revisions.wrap(run, name)
        self._revisions.wrap_content(paragraph, move_name if move else name)
        return move

    def _finish(self, paragraph: _Element, name: str, move: str | None) -> None:
        self._revisions.mark_paragraph(paragraph, name)
        self._marked.append(paragraph)
        if move:
            self._move_ranges.setdefault((name, move), []).append(paragraph)

    def _place(
        self, block: _Element, copy: _Element, previous: _Element | None, following: _Element | None
    ) -> bool:
        """Beside a neighbour that lies as deep in tables, on the side where the block had one."""
        depth = _depth(block)
        tags = (ROW,) if block.tag == ROW else (PARAGRAPH, TABLE)
        options = [(previous, True), (following, False)]
        if next(block.itersiblings(*tags, preceding=True), None) is None:
            options.reverse()
        around_both = set(_with_ancestors(previous)).intersection(_with_ancestors(following))
        places = [
            (place, is_previous)
            for neighbour, is_previous in options
            for place in _with_ancestors(neighbour)
            if place.tag in tags and (place.tag == ROW or place not in around_both)
        ]
        if block.tag == ROW and not (places := [p for p in places if _depth(p[0]) == depth]):
            table = next(block.iterancestors(TABLE))  # It has no row here, so it brings a table.
            settings = map(self._copies.of, table.iterchildren(f"{W}tblPr", f"{W}tblGrid"))
            return self._place(table, new("tbl", *settings, copy), previous, following)
        if places:
            place, is_previous = min(places, key=lambda p: _distance(_depth(p[0]), depth))
            place.addnext(copy) if is_previous else place.addprevious(copy)
        return bool(places)

    def finish(self) -> None:
        for (name, move), paragraphs in self._move_ranges.items():
            start = self._revisions.element(f"{name}RangeStart")
            start.set(f"{W}name", f"move{sorted(self.moves).index(move) + 1}")
            paragraphs[0].insert(1, start)
            paragraphs[-1].addnext(new(f"{name}RangeEnd", id=start.attrib[f"{W}id"]))
        for paragraph in self._marked:
            self._spare_final_mark(paragraph)

    def _spare_final_mark(self, last: _Element) -> None:
        """Word never removes the last break of a cell or story, so an earlier one goes instead."""
        if parent_of(last).tag not in _CONTAINERS:
            return
        if next(last.itersiblings(PARAGRAPH, TABLE, f"{W}sdt"), None) is not None:
            return
        if (name := _take_mark(last)) is None:
            return
        is_inserted = TRACKED[W + name]
        # Each break of the run of marked paragraphs at the end moves up by one.
        for earlier in last.itersiblings(PARAGRAPH, TABLE, preceding=True):
            if earlier.tag == TABLE:
                return
            own_name = _take_mark(earlier)
            self._revisions.mark_paragraph(earlier, name)
            if own_name and TRACKED[W + own_name] != is_inserted:
                self._revisions.mark_paragraph(earlier, own_name)  # Neither version has this break.
                own_name = None
            if own_name is None:
                if is_inserted:
                    self._revisions.record_settings(last, earlier)
                else:
                    self._revisions.take_settings(last, earlier)
                return
            name = own_name


def _take_mark(paragraph: _Element) -> str | None:
    """Removes the revision of its break, and gives that revision's name."""
    for revision in paragraph.iterfind(f"{W}pPr/{W}rPr/*"):
        if revision.tag in TRACKED:
            parent_of(revision).remove(revision)
            return str(revision.tag).removeprefix(W)
    return None


def _with_ancestors(element: _Element | None) -> list[_Element]:
    return [] if element is None else [element, *element.iterancestors()]


def _distance(depth: int, wanted: int) -> tuple[bool, int]:
    """Deeper is the last resort, for neighbours that are both within a cell now."""
    return depth > wanted, abs(depth - wanted)


def _depth(element: _Element) -> int:
    return sum(1 for _ in element.iterancestors(CELL, f"{W}txbxContent"))
