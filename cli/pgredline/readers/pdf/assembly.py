"""Pages into one text, with its structure and markup."""

from __future__ import annotations

from itertools import accumulate, takewhile

from pgredline.engine.model import structure
from pgredline.engine.model.structure import Block, Markup, Structure
from pgredline.readers import runs
from pgredline.readers.blocks import CELL_SEPARATOR
from pgredline.readers.pdf.attributes import PLACE, POINT, Place, Point
from pgredline.readers.pdf.continuations import join_notes, join_tables
from pgredline.readers.pdf.headings import headings, lead_ins
from pgredline.readers.pdf.layout import Paragraph, Table
from pgredline.readers.pdf.marks import endnote_labels, marks
from pgredline.readers.pdf.page import Page
from pgredline.readers.pdf.styled import Styled

_MOST_HEADER_ROWS = 3


class Assembly:
    def __init__(self, pages: list[Page], attached_files: list[str]) -> None:
        self.places: list[tuple[int, int, Place]] = []  # of words, with their start and end
        self._parts: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._markup = [Markup(0, 0, runs.EMBEDDED_FILE, digest) for digest in attached_files]
        self._latest: dict[str, int] = {}  # each attribute's last markup
        self._end_of_words = 0
        self._paragraphs: list[tuple[int, Paragraph]] = []
        self._points: dict[int, Point] = {}  # of this page, not yet placed
        self._seen: set[Point] = set()
        # Where text is struck, underlining and colour say what is new, and are no styles.
        is_redline = any(page.has_struck_text for page in pages)
        self._ignored = (runs.UNDERLINE, runs.COLOUR) if is_redline else ()
        join_tables([page.layout for page in pages])
        join_notes([page.layout for page in pages])
        self._endnotes = endnote_labels([page.layout for page in pages])
        for page in pages:
            self._page(page)
        self.text = "".join(self._parts)
        blocks = self._blocks + headings(self._paragraphs) + lead_ins(self._paragraphs)
        self.structure = Structure(sorted(blocks, key=lambda b: b.start), sorted(self._markup))

    def _page(self, page: Page) -> None:
        """No blank line follows the head or precedes the foot: a paragraph may go on."""
        layout, start, first_part = page.layout, self._length, len(self._parts)
        self._points = dict(enumerate(page.points))
        self._lines(layout.head)
        for index, part in enumerate(layout.body):
            self._put("\n" if index else "")
            if isinstance(part, Table):
                self._table(part)
            else:
                self._paragraphs.append((self._lines(part.content), part))
        if layout.side_notes.text:
            self._put("\n")
            self._block(self._lines(layout.side_notes), structure.METADATA, role="side_note")
        for label, content, _, is_continued in layout.notes:
            self._put("\n")
            continued = {"continued": True} if is_continued else {}
            self._block(self._lines(content), structure.NOTE, label=label, **continued)
        self._lines(layout.foot)
        if layout.line_numbers:
            numbers = self._lines(Styled("\n".join(layout.line_numbers)))
            self._block(numbers, structure.FURNITURE, role="line_number")
            self._put("\n")  # The last of them does not number the next page's first line.
        if page.is_recognized:
            self._block(start, structure.RECOGNIZED)
        for point in self._points.values():
            self._point(point, self._length)
        footnotes = {note.label for note in layout.notes if note.label}
        self._blocks += marks("".join(self._parts[first_part:]), start, footnotes, self._endnotes)
        self._put("\f")

    def _put(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _block(self, start: int, kind: str, **attributes: object) -> None:
        """From `start` to the end of the last line."""
        if start < self._length - 1:
            self._blocks.append(Block(start, self._length - 1, kind, attributes))

    def _lines(self, content: Styled) -> int:
        """Returns where they start."""
        offset = self._length
        for start, end, attribute, value in content.stretches:
            if attribute == PLACE:
                self.places.append((offset + start, offset + end, value))
            elif attribute == POINT:
                if point := self._points.pop(value, None):
                    self._point(point, offset + start)
            elif attribute not in self._ignored and start < end:
                self._style(Markup(offset + start, offset + end, attribute, value), not start)
        if content.text:
            self._end_of_words = offset + len(content.text)
            self._put(content.text + "\n")
        return offset

    def _style(self, markup: Markup, may_go_on: bool) -> None:
        index = self._latest.get(markup.attribute)
        if may_go_on and index is not None:
            last = self._markup[index]
            if last.end == self._end_of_words and last.value == markup.value:
                self._markup[index] = last._replace(end=markup.end)
                return
        self._latest[markup.attribute] = len(self._markup)
        self._markup.append(markup)

    def _point(self, point: Point, offset: int) -> None:
        """A logo that every page has counts once, so that one more page adds none."""
        if point not in self._seen:
            self._markup.append(Markup(offset, offset, point.attribute, point.value))
        if point.attribute in (runs.PICTURE, runs.LINK):
            self._seen.add(point)

    def _table(self, table: Table) -> None:
        start = self._length
        header_rows = table.repeated_rows or (0 if table.is_continued else _bold_rows(table))
        for index, row in enumerate(table.rows):
            line = Styled.joined(CELL_SEPARATOR, row)
            row_start = self._lines(line)
            attributes = {"cells": _cell_spans(row)} if line.text.count("|") >= len(row) else {}
            if attributes or index < header_rows:
                kind = structure.HEADER_ROW if index < header_rows else structure.ROW
                self._block(row_start, kind, **attributes)
        self._block(start, structure.TABLE, **({"continues": True} if table.is_continued else {}))


def _cell_spans(row: list[Styled]) -> list[list[int]]:
    starts = accumulate((len(cell.text) + len(CELL_SEPARATOR) for cell in row), initial=0)
    return [[start, start + len(cell.text)] for start, cell in zip(starts, row, strict=False)]


def _bold_rows(table: Table) -> int:
    """How many rows at its top are a header by their type."""

    def is_bold(row: list[Styled]) -> bool:
        filled = [cell for cell in row if cell.text]
        return len(filled) > 1 and all(cell.has_throughout(runs.BOLD) for cell in filled)

    count = sum(1 for _ in takewhile(is_bold, table.rows))
    return count if count < len(table.rows) and count <= _MOST_HEADER_ROWS else 0
