"""One page's words, sorted into its head, body, notes and foot."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pgredline.readers.markers import LEADER
from pgredline.readers.pdf import aligned_tables, columns, margins, ruled_tables, scripts
from pgredline.readers.pdf.geometry import Frame, Line, Rule, Span, Word
from pgredline.readers.pdf.gutters import take_gutter_numbers
from pgredline.readers.pdf.lines import to_lines, to_spans
from pgredline.readers.pdf.notes import Note, NoteFinder, with_raised_label
from pgredline.readers.pdf.paragraphs import to_paragraphs
from pgredline.readers.pdf.styled import Styled
from pgredline.readers.pdf.writing import Writer, numbered

# Contents without leaders look like a table of figures.
_CONTENTS = re.compile(r"(?:table of )?contents", re.I)
_PAGE_REFERENCE = re.compile(r"\d{1,3}|[ivx]+")


class Paragraph(NamedTuple):
    content: Styled
    depth: float  # on the page, from 0 to 1
    size: float  # of its smallest line


@dataclass
class Table:
    rows: list[list[Styled]]
    depth: float
    is_continued: bool = False  # from the page before
    repeated_rows: int = 0  # of its header


class Footnote(NamedTuple):
    label: str | None  # None for what may be the rest of a note from the page before
    content: Styled
    is_ruled_off: bool
    is_continued: bool = False


@dataclass
class Layout:
    head: Styled = field(default_factory=Styled)
    body: list[Paragraph | Table] = field(default_factory=list)
    side_notes: Styled = field(default_factory=Styled)
    notes: list[Footnote] = field(default_factory=list)
    foot: Styled = field(default_factory=Styled)  # with any turned text
    length: int = 0  # about as many characters as it has
    line_numbers: list[str] = field(default_factory=list)  # of columns, which start no line


def lay_out(words: list[Word], rules: list[Rule], frame: Frame) -> Layout:
    upright = [word for word in words if word.turn == frame.turn]
    mixed = bool(scripts.RIGHT_TO_LEFT.search("".join([word.text for word in words])))
    writer = Writer(mixed and scripts.is_mostly_right_to_left(upright), mixed)
    if writer.mirrored:
        rules = scripts.mirror(upright, rules)
    finder = NoteFinder(upright, rules, frame)
    rows, loose = ruled_tables.take_rows(upright, rules, frame)
    loose, line_numbers = take_gutter_numbers(loose)
    lines = to_lines([*rows, *to_spans(loose)])
    margins.take_line_numbers(lines)
    start, end = margins.head_and_foot(lines, frame)
    body, notes, foot = finder.split(lines[start:], end - start)
    if notes and columns.stand_in_columns(
        [line for n in notes for line in n.lines], lines[start:end]
    ):
        body, notes, foot = lines[start:end], [], lines[end:]
    body, side_notes = margins.take_side_notes(body)
    ordered: list[Line] = []
    column_notes: list[Note] = []
    for column in (found := columns.to_columns(body)):
        if len(found) > 1:
            above, own_notes, below = finder.split(column, len(column))
            column, column_notes = above + below, column_notes + own_notes
        ordered += columns.in_drawn_order(aligned_tables.with_rows(column, rules))
    turned = _turned_lines([word for word in words if word.turn != frame.turn])
    ending = writer.lines(foot), Writer(False, mixed).lines(turned)
    return Layout(
        writer.lines(lines[:start]),
        _body(ordered, writer, frame, any(map(_is_contents_title, lines))),
        writer.lines(side_notes),
        [
            Footnote(note.label, writer.lines(with_raised_label(note)), note.is_ruled_off)
            for note in column_notes + notes
        ],
        Styled.joined("\n", [part for part in ending if part.text]),
        sum([len(word.text) for word in words]),
        [number.text for number in line_numbers],
    )


def _is_contents_title(line: Line) -> bool:
    return len(line.words) <= 3 and bool(_CONTENTS.fullmatch(line.text))


def _turned_lines(words: list[Word]) -> list[Line]:
    lines = []
    for turn, group in groupby(words, key=lambda word: word.turn):
        if turn is None:
            lines.append(Line([Span(list(group))], 0, 1))
        else:
            lines += to_lines(to_spans(group))
    return lines


def _body(
    lines: list[Line], writer: Writer, frame: Frame, is_contents: bool
) -> list[Paragraph | Table]:
    body: list[Paragraph | Table] = []
    paragraphs = to_paragraphs(lines)
    for table, group in groupby(
        paragraphs, key=lambda p: p[0].spans[0].table if p[0].is_row else None
    ):
        found = list(group)
        if table is not None:
            depth = frame.depth(found[0][0].baseline)
            rows = [row for paragraph in found if (row := _row(paragraph[0], writer))]
            if is_contents and rows and all(map(_is_contents_entry, rows)):
                entries = Styled.joined("\n", [Styled.joined(LEADER, row) for row in rows])
                body.append(Paragraph(entries, depth, 0))
            elif rows:
                body.append(Table(rows, depth))
            found = [[line for paragraph in found for line in paragraph[1:]]]  # line numbers
        for paragraph in found:
            if (content := writer.lines(paragraph)).text:
                size = min((line.size for line in paragraph if line.spans), default=0)
                body.append(Paragraph(content, frame.depth(paragraph[0].baseline), size))
    return body


def _row(line: Line, writer: Writer) -> list[Styled] | None:
    cells = [writer.cell(cell) for cell in line.spans[0].cells]
    cells[0] = numbered(line.number, cells[0])
    return cells if any(cell.text for cell in cells) else None


def _is_contents_entry(row: list[Styled]) -> bool:
    return len(row) == 2 and bool(_PAGE_REFERENCE.fullmatch(row[1].text) or not row[1].text)
