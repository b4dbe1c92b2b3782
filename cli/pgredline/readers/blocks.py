"""Paragraphs, tables and page breaks, and how every structured format writes them as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pgredline.engine.model import structure
from pgredline.readers.model import Extract

CELL_SEPARATOR = " | "
DEEPEST_HEADING = 9
# The header is among the first rows, below a title at most.
_HEADER_ROWS = 10
_CAPTION = re.compile(r"(?=.*[^\W\d_]{3})\w.{2,120}(?<![.,;?!])")
_LONE_BAR = re.compile(r"(?<!\S)\|(?!\S)")


@dataclass(frozen=True)
class Paragraph:
    text: str
    level: int = 0  # 0 for body text
    bold: bool = False  # throughout


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Paragraph | Table | PageBreak


class Flow:
    """Collects inline text into paragraphs."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.level = 0
        self.bold = False
        self._all_bold = True
        self._label = ""
        self._lines: list[list[str]] = [[]]
        self._notes: list[Block] = []

    def write(self, text: str | None) -> None:
        if text:
            self._lines[-1].append(text)
            self._all_bold &= self.bold or text.isspace()

    def break_line(self) -> None:
        self._lines.append([])

    def label(self, text: str) -> None:
        """Put a number or a bullet in front of the next text, however deeply that is nested."""
        self.end_paragraph()
        self._label += text

    def note(self, blocks: Iterable[Block]) -> None:
        """Place a footnote or a text box after the current paragraph, not in mid-sentence."""
        self._notes.extend(blocks)

    def end_paragraph(self, *, with_label: bool = False, number: str = "") -> None:
        """`number` leads this paragraph. `with_label` writes a waiting label even with no text."""
        lines = [one_line("".join(parts)) for parts in self._lines]
        self._lines = [[]]
        text = number + (" " if self.level else "\n").join(lines).strip()
        if text or (with_label and self._label.strip()):
            text, self._label = (self._label + text).strip(), ""
            self.blocks.append(Paragraph(text, min(self.level, DEEPEST_HEADING), self._all_bold))
        self._all_bold = True
        self.blocks += self._notes
        self._notes = []

    def add(self, blocks: Iterable[Block]) -> None:
        self.end_paragraph(with_label=True)
        self.blocks.extend(blocks)

    def finish(self) -> list[Block]:
        self.end_paragraph(with_label=True)
        return self.blocks


def one_line(text: str) -> str:
    return " ".join(text.split())


def is_caption(text: str) -> bool:
    """A short line that is not a sentence."""
    return _CAPTION.fullmatch(text) is not None


def cell_text(blocks: Iterable[Block]) -> str:
    """A cell's content on one line. The cells of a nested table are set apart by semicolons."""
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts.append(block.text)
        elif isinstance(block, Table):
            parts.append("; ".join(cell for row in block.rows for cell in row if cell.strip()))
    return one_line(" ".join(parts))


def row_text(cells: Iterable[str]) -> str:
    """A bar inside a cell is escaped, so that it cannot pass for a column boundary."""
    cleaned = (one_line(cell) for cell in cells)
    return CELL_SEPARATOR.join(_LONE_BAR.sub(r"\\|", c) if "|" in c else c for c in cleaned)


def trimmed(cells: Sequence[str]) -> list[str]:
    """The row without its trailing empty cells."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return list(cells[:end])


def sheet_table(rows: list[list[str]]) -> Table:
    """A spreadsheet's table is the same wherever on the sheet it starts."""
    starts = (next((i for i, cell in enumerate(row) if cell.strip()), None) for row in rows)
    margin = min((start for start in starts if start is not None), default=0)
    return Table([row[margin:] for row in rows] if margin else rows)


def render(blocks: Iterable[Block]) -> Extract:
    parts: list[str] = []
    headings: list[structure.Block] = []
    bold_lines: list[structure.Block] = []
    offset = 0
    for block in blocks:
        if isinstance(block, PageBreak):
            # One break is often declared twice, after an element and before the next.
            if parts and parts[-1] != "\f":
                parts.append("\f")
                offset += 1
            continue
        text = block.text if isinstance(block, Paragraph) else _table_text(block)
        if not text:
            continue
        if isinstance(block, Paragraph) and block.level:
            headings.append(heading_block(offset, text, block.level))
        elif isinstance(block, Paragraph) and block.bold and is_caption(text):
            bold_lines.append(heading_block(offset, text, DEEPEST_HEADING))
        parts.append(text + "\n\n")
        offset += len(text) + 2
    text = "".join(parts)
    # A document with no heading style, or one for its title only, has its headings in bold.
    found = headings if len(headings) > 1 else sorted(headings + bold_lines)
    return Extract(text.removesuffix("\n"), structure.Structure(found))


def heading_block(start: int, text: str, level: int) -> structure.Block:
    return structure.Block(start, start + len(text), structure.HEADING, {"level": level})


def _table_text(table: Table) -> str:
    """Rows are padded to the header's width: programs differ in the empty cells they save."""
    rows = [cells for row in table.rows if (cells := trimmed(row))]
    width = max(map(len, rows[:_HEADER_ROWS]), default=0)
    return "\n".join(row_text(row + [""] * (width - len(row))) for row in rows)
