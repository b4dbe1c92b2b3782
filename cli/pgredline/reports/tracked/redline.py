"""Writes a pair's stored changes into its after file, stream by stream."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime

from lxml.etree import _Element

from pgredline.engine.model.regions import Region
from pgredline.readers.word.tags import TRACKED, W, value
from pgredline.reports.model import Change, Notice, Report
from pgredline.reports.tracked.blocks import Blocks
from pgredline.reports.tracked.comments import Comments
from pgredline.reports.tracked.copies import Copies
from pgredline.reports.tracked.elements import CELL, NOTE_REFERENCES, own, parent_of
from pgredline.reports.tracked.gaps import Gaps
from pgredline.reports.tracked.inline import Inline
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.revisions import Revisions
from pgredline.reports.tracked.runs import alone
from pgredline.reports.tracked.sides import Marked, Side, Stream
from pgredline.reports.tracked.streams import MAIN, paired_streams, stream_named
from pgredline.reports.tracked.writer import GapWriter
from pgredline.reports.typesetting import one_line, shorten
from pgredline.reports.wording import markup_in_words, review_of

_LONGEST_QUOTE = 400
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"


class Redline:
    def __init__(
        self, report: Report, sides: tuple[Side, Side], files: tuple[WordFile | None, WordFile]
    ) -> None:
        self._report, self._file, self._are_word_files = report, files[1], files[0] is not None
        self._before, self._after = before, after = sides
        before.mark(_marked(report.all_changes, "before"))
        after.mark(_marked(report.all_changes, "after"))
        when = report.pair.finished_at or datetime.now(UTC)
        self._revisions = revisions = Revisions(one_line(report.author) or "pgredline", when)
        self._copies = copies = Copies(*files, revisions)
        self._inline = Inline(before, after, copies, revisions)
        self._blocks = Blocks(before, after, copies, revisions)
        self._comments = Comments(self._file, revisions)
        self._main = stream_named(after, MAIN)
        self._selected = {change.change_id for change in report.changes}
        self._new_notes: list[_Element] = []
        self._unplaced = 0

    def write(self) -> None:
        old, new = self._before, self._after
        streams = (
            paired_streams(old, new, self._report.changes)
            if self._are_word_files
            else [(old.stream(old.roots), new.stream(new.roots))]
        )
        written: set[_Element] = set()
        for before, after in streams:
            if before.paragraphs or after.paragraphs:
                self._write_stream(before, after)
            written.update(paragraph.element for paragraph in before.paragraphs)
        self._say_unwritten(written)
        self._add_notes()
        self._blocks.finish()
        self._inline.finish()
        self._copy_to_fallbacks()
        self._comment()

    def _write_stream(self, before: Stream, after: Stream) -> None:
        self._blocks.moves.update(self._plain_moves(before, after))
        gaps = Gaps(before, after, are_word_files=self._are_word_files)
        self._match_lists(before, after, gaps)
        writer = GapWriter(before, after, self._inline, self._blocks, self._revisions)
        for gap in filter(self._is_selected, gaps):
            is_placed = writer.write(gap)
            if (
                not is_placed
                or before.has_unwritten_text(*gap[:2])
                or after.has_unwritten_text(*gap[2:])
            ):
                self._say_unplaced(gap)
        self._remove_notes(before, gaps)
        self._copies.removed_notes.update(writer.old_notes)
        self._new_notes += writer.new_notes

    def _match_lists(self, before: Stream, after: Stream, gaps: Gaps) -> None:
        """A removed item is counted in the list that the items which stay are in now."""
        lists = self._copies.formatting.lists if self._copies.formatting else None
        for start, end, _, element in before.paragraphs if lists else ():
            old = value(element, "pPr", "numPr", "numId")
            if (
                lists
                and old
                and old not in lists
                and start < end
                and not before.side.marked_in(start, start + 1)
            ):
                twin = after.holding(gaps.counterpart(start)[1])
                if twin and (new := value(twin.element, "pPr", "numPr", "numId")):
                    lists[old] = new

    def _is_selected(self, gap: Region) -> bool:
        marked = self._before.marked_in(*gap[:2]) + self._after.marked_in(*gap[2:])
        if not marked:  # A break that moved, or a number that is typed on one side only.
            return self._are_word_files and not self._report.selection
        return any(span.change.change_id in self._selected for span in marked)

    def _plain_moves(self, before: Stream, after: Stream) -> Iterator[str]:
        """Word shows a move of whole paragraphs. Any other is a deletion and an insertion."""
        for change in self._report.changes:
            spans = _spans(change)
            if change.kind == "moved" and all(
                _are_whole_paragraphs(stream, *span)
                for stream, span in zip((before, after), spans, strict=True)
            ):
                yield change.change_id

    def _add_notes(self) -> None:
        notes = self._new_notes
        keys = {(f"{note.tag!s}Reference", note.get(f"{W}id")) for note in notes}
        for note in notes:
            self._revisions.mark_whole(note, "ins")
        for paragraph in self._main.paragraphs if notes else ():
            for reference in list(own(paragraph.element, *NOTE_REFERENCES)):
                if (reference.tag, reference.get(f"{W}id")) in keys:
                    self._revisions.wrap(alone(reference), "ins")

    def _remove_notes(self, before: Stream, gaps: Gaps) -> None:
        """The references that stood in text that stays."""
        for paragraph in before.paragraphs if self._copies.removed_notes else ():
            offset = paragraph.start
            for element in list(paragraph.element.iter()):
                offset = before.side.runs.ends.get(element, offset)
                if element.tag in NOTE_REFERENCES and self._copies.is_removed(element):
                    at = gaps.counterpart(offset)[offset == paragraph.start]
                    if target := self._main.nearest(at):
                        reference = self._inline.deleted([self._copies.of(alone(element))])
                        self._inline.insert(target, max(at, target.start), reference)

    def _copy_to_fallbacks(self) -> None:
        """A text box is stored twice, the second time for older programs."""
        for root in self._file.parts.values():
            for alternatives in root.iter(_ALTERNATIVES):
                boxes = [list(choice.iter(f"{W}txbxContent")) for choice in alternatives]
                for read, *others in zip(*boxes, strict=False):
                    for other in others if next(read.iter(*TRACKED), None) is not None else ():
                        parent_of(other).replace(other, copy := deepcopy(read))
                        for revision in copy.iter(*TRACKED):
                            revision.set(f"{W}id", next(self._revisions.ids))

    def _say_unwritten(self, written: set[_Element]) -> None:
        """Two earlier headers may answer to one later one, which can take the edits of only one."""
        left_out = self._before.stream(
            {p.getroottree().getroot() for p in self._before.extents.keys() - written}
        )
        for change in self._report.changes if left_out.paragraphs else ():
            old, new = _spans(change)
            if left_out.text[slice(*old)].strip():
                self._say_unplaced(Region(*old, *new))

    def _say_unplaced(self, gap: Region) -> None:
        sides = (self._before, gap[:2]), (self._after, gap[2:])
        old, new = (shorten(one_line(side.text[a:b]), _LONGEST_QUOTE) for side, (a, b) in sides)
        self._unplaced += 1
        self._add_comment(gap.new_start, f"Not tracked: “{old}” became “{new}”.")

    def _comment(self) -> None:
        report = self._report
        for region in self._inline.unplaced:
            self._say_unplaced(region)
        for markup in report.markup_changes:
            self._add_comment(markup.after_start or 0, f"Not tracked: {markup_in_words(markup)}.")
        for change in () if report.for_sending else report.changes:
            if review := review_of(change):
                text = f"{change.change_id} {review}"
                self._add_comment(self._position(change), text, change.reviewed_by)
        if count := self._unplaced + len(report.markup_changes):
            text = f"{count:,} of the differences cannot be tracked changes. Each has a comment."
            report.remarks.append(Notice("NOT PLACED", text))

    def _position(self, change: Change) -> int:
        """A removal stands before the next change that has an after side."""
        later = self._report.all_changes[change.ordinal - 1 :]
        return next(
            (c.after_start for c in later if c.after_start is not None), len(self._after.text)
        )

    def _add_comment(self, offset: int, text: str, author: str | None = None) -> None:
        """Word has comments in the main text only."""
        if paragraph := self._main.nearest(offset):
            self._comments.add(paragraph.element, text, author)


def _spans(change: Change) -> tuple[tuple[int, int], tuple[int, int]]:
    before = change.before_start or 0, change.before_end or 0
    return before, (change.after_start or 0, change.after_end or 0)


def _marked(changes: list[Change], side: str) -> Iterator[Marked]:
    for change in changes:
        if change.kind != "modified":
            yield Marked(*_spans(change)[side == "after"], change, is_edit=False)
        for edit in change.edits:
            span = getattr(edit, f"{side}_start"), getattr(edit, f"{side}_end")
            yield Marked(span[0], span[1], change, is_edit=True)


def _are_whole_paragraphs(stream: Stream, start: int, end: int) -> bool:
    inside = stream.inside(start, end)
    return (
        bool(inside)
        and stream.holding(start - 1) is None
        and stream.holding(end) is None
        and all(next(p.element.iterancestors(CELL), None) is None for p in inside)
    )
