"""What a table's row is, and where its cells are.

Functions of a line serve the stage that infers structure. Later stages ask `row_at` and `cell_at`,
which go by the blocks that it found.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ..model.versions import Excerpt
from ..text.raw import lazy

# The `style` of a table: what parts its cells. Without one, it is BARS.
BARS = "bars"  # a | b, as readers write it
FRAMED = "framed"  # | a | b |, as in Markdown
TABS = "tabs"
BLANKS = "blanks"  # Columns are set off by several blanks, or by a leader of dots.
STACKED = "stacked"  # One cell to a line, as some programs extract a PDF's table.
LISTED = "listed"  # A Markdown list of rows, each a list of cells.
# Each row of these has its own block, because it covers several lines.
MULTILINE = (STACKED, LISTED)

Span = tuple[int, int]

_SEPARATORS = {
    BARS: lazy(r"\|(?<!\S\|)(?!\S)"),
    FRAMED: lazy(r"\|(?<!\\\|)"),
    TABS: lazy(r"\t"),
}
# A currency sign or a bracket may stand far to the left of its digits.
_BLANK_CELL = lazy(r"(?:[$€£¥(] *+(?=[\d(–—-]))*+(?:(?!\.{3}|\. \. )\S| (?=[^\s$€£¥])(?!\. ?\.))++")
_LEADER = lazy(r"(?:\. ?){3,}+")
_VALUE = lazy(r"(?:[-+−–($€£¥ ]|[A-Z]{1,2}\$)*+\.?\d[\d.,/:' \xa0\u202f-]*+[%)€¢*x ]*+")
_NIL = lazy(r"[$€£¥ ]*+(?:[-–—−]{1,3}+ ?%?|[Nn]/?[Aa])?")
_UNIT_AFTER = lazy(r"(?: ?/ ?| per | )[^\W\d][\w/-]{0,9}+\Z")
_RULE = lazy(r"[\s|:+]*+[-=_]{2}[-=_\s|:+]*+")


class Row(NamedTuple):
    """Offsets are into the excerpt that it was found in. An empty cell has an empty span."""

    start: int
    end: int
    cells: list[Span]
    is_header: bool


def style_of(line: str) -> str | None:
    """What parts the cells of a line that is a row by its own looks; None for any other."""
    if "|" in line:
        text = line.strip()
        if text[0] == "|" == text[-1] and len(text) > 2 and not line.startswith(" | "):
            return FRAMED
        if _SEPARATORS[BARS]().search(line):
            return BARS
    text = line.strip()
    if "\t" in text or "  " in text or ".." in text or ". ." in text:
        cells = [text[start:end] for start, end in cell_spans(text, BLANKS)[1:]]
        if cells and _ends_in_values(cells):
            return TABS if "\t" in text and "  " not in text and "\t " not in text else BLANKS
    return None


def is_row(line: str) -> bool:
    return style_of(line) is not None


def is_barred(line: str) -> bool:
    """A row whose cells are parted by bars, which leave less doubt than blanks do."""
    return "|" in line and style_of(line) in (BARS, FRAMED)


def is_rule(line: str) -> bool:
    """A line that is only drawn, such as the one under a Markdown table's header."""
    return _RULE().fullmatch(line) is not None


def is_value(cell: str) -> bool:
    """By its shape alone, a number, an amount or a date in digits."""
    return _VALUE().fullmatch(cell) is not None


def is_nil(cell: str) -> bool:
    """Empty, or a mark that stands for no value."""
    return _NIL().fullmatch(cell) is not None


def without_bars(text: str) -> str:
    """With a blank for each bar that parts cells, so that every offset stays the same."""
    return _SEPARATORS[BARS]().sub(" ", text) if "|" in text else text


def cell_spans(line: str, style: str = BARS) -> list[Span]:
    """Each cell without its padding."""
    if style == BLANKS:
        line = _LEADER().sub(lambda dots: "\t" * len(dots[0]), line)
        return [_trimmed(line, *found.span()) for found in _BLANK_CELL().finditer(line)]
    spans, start = [], 0
    for separator in _SEPARATORS[style]().finditer(line):
        spans.append(_trimmed(line, start, separator.start()))
        start = separator.end()
    spans.append(_trimmed(line, start, len(line)))
    if style == FRAMED:
        return spans[line.lstrip().startswith("|") : -1 if line.rstrip().endswith("|") else None]
    return spans


def row_cells(text: str, table: Mapping[str, Any], row: Mapping[str, Any] | None) -> list[Span]:
    """The cells of a row's text, given the attributes of its table and of its own block."""
    if row and "cells" in row:
        return [(start, end) for start, end in row["cells"]]
    return cell_spans(text, table.get("style", BARS))


def special_row(blocks: Blocks, offset: int) -> Block | None:
    return blocks.at(HEADER_ROW, offset) or blocks.at(ROW, offset)


def row_at(excerpt: Excerpt, offset: int) -> Row | None:
    """The row around an offset of the excerpt's text. It takes as long as the row is."""
    text, origin, blocks = excerpt
    inside = origin + max(0, min(offset, len(text) - 1))
    if not (table := blocks.at(TABLE, inside)):
        return None
    own = special_row(blocks, inside)
    if own and "cells" in own.attributes:
        start, end = own.start - origin, own.end - origin
    else:
        start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset)
        end = len(text) if end < 0 else end
    spans = row_cells(text[max(start, 0) : end], table.attributes, own and own.attributes)
    cells = [(_within(text, start + a), _within(text, start + b)) for a, b in spans]
    return Row(max(start, 0), min(end, len(text)), cells, bool(own and own.kind == HEADER_ROW))


def cell_at(excerpt: Excerpt, offset: int) -> Span | None:
    """The cell that holds or ends at an offset. None in prose and between cells."""
    row = row_at(excerpt, offset)
    return next(((a, b) for a, b in row.cells if a <= offset <= b), None) if row else None


def _within(text: str, offset: int) -> int:
    return max(0, min(offset, len(text)))


def _trimmed(line: str, start: int, end: int) -> Span:
    cell = line[start:end]
    if not (size := len(cell.strip())):
        start = min(start + (start > 0), end)
        return start, start
    start += len(cell) - len(cell.lstrip())
    return start, start + size


def _ends_in_values(cells: list[str]) -> bool:
    """A sentence with two blanks in it is no row, so the last cell but for a remark is a value."""
    last = _UNIT_AFTER().sub("", cells[-1])
    if is_value(last) and not last.endswith((".", ",")):
        return True
    return len(cells) > 1 and 2 * sum(is_value(c) or is_nil(c) for c in cells) >= len(cells) + 1
