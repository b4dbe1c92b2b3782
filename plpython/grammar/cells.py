"""What a table's row is, and where its cells are.

Functions of a line serve the stage that infers structure. Later stages ask `row_at`, which goes by
the blocks that it found.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, compress, islice
from typing import Any, NamedTuple

from ..model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ..model.versions import Excerpt
from ..text.raw import lazy
from .divisions import DIVISIONS

# The `style` of a table: what parts its cells. Without one, it is BARS.
BARS = "bars"  # a | b, as readers write it
FRAMED = "framed"  # | a | b |, as in Markdown
TABS = "tabs"
BLANKS = "blanks"  # Columns are set off by several blanks, or by a leader of dots.
STACKED = "stacked"  # One cell to a line, as some programs extract a PDF's table.
LISTED = "listed"  # A Markdown list of rows, each a list of cells.
# The columns of these are guessed, and a change of white space is no change in them.
GUESSED = (BLANKS, STACKED)
# Each row of these has its own block, because it covers several lines.
MULTILINE = (STACKED, LISTED)

# A longer line is a paragraph, whatever gaps it has. Bars and tabs part a row of any length.
WIDEST_PAGE = 600

Span = tuple[int, int]

_BULLETS = "*•◦▪+- \t"
_TICKS = frozenset("X✓✔√☑☒")
_SEPARATORS = {
    BARS: lazy(r"(\|)(?<!\S\|)(?!\S)"),
    FRAMED: lazy(r"(\|)(?<!\\\|)"),
    TABS: lazy(r"(\t)"),
    STACKED: lazy(r"(\n)"),
    LISTED: lazy(r"(\A\* {4}\*|\n {4}\*)(?!\S)"),
}
# A currency sign or a bracket may stand far to the left of its digits.
_BLANK_CELL = lazy(
    r"\s*+((?:[$€£¥(] *+(?=[\d(–—-])){0,2}\S++"
    r"(?:[ \xa0\u2009\u202f](?![$€£¥](?<=[\d%)]..))\S++)*)"
)
_LEADER = lazy(r"\.(?: ?\.){2,}")
_NUMBER = (
    r"\*{0,2}+(?! )[-+−–( ]*+(?:[A-Z]{1,2}\$)?[-+−–($€£¥ ]*+\.?\d[\d.,/:' \xa0\u202f-]*+[%)€¢* ]*+"
)
_VALUE = lazy(_NUMBER)
_QUANTITY = lazy(_NUMBER + r"(?:(?:/ ?|per )?[^\W\d][\w/-]{0,11}+(?: per \w++)?)?")
_NIL = lazy(r"[$€£¥ ]*+(?:[-–—−]{1,3}+ ?%?|[Nn]/?[Aa])?")
_RULE = lazy(r"[\s|:+]*+-[-\s|:+]*+|\s*+[=_]{2}[=_\s]*+")


class Row(NamedTuple):
    """Offsets are into the excerpt that it was found in. An empty cell has an empty span."""

    start: int
    end: int
    cells: list[Span]
    is_header: bool


def style_of(line: str) -> str | None:
    """What parts the cells of a line that is a row by its own looks; None for any other."""
    text = line.strip()
    if "|" in text:
        if text[0] == "|" == text[-1] and len(text) > 2 and not line.startswith(" | "):
            return FRAMED
        if _SEPARATORS[BARS]().search(text):
            return BARS
    has_gap = "\t" in text or (
        len(text) <= WIDEST_PAGE and ("  " in text or ".." in text or ". ." in text)
    )
    if has_gap and _ends_in_values(text):
        return TABS if "\t" in text and "  " not in text and "\t " not in text else BLANKS
    return None


def is_row(line: str) -> bool:
    return style_of(line) is not None


def is_barred(line: str) -> bool:
    """A row whose cells are parted by bars, which leave less doubt than blanks do."""
    return "|" in line and style_of(line) in (BARS, FRAMED)


def is_rule(line: str) -> bool:
    """A line that is only drawn, such as the one under a Markdown table's header."""
    is_drawn = "--" in line or ":-" in line or "=" in line or "_" in line
    return is_drawn and _RULE().fullmatch(line) is not None


def is_value(cell: str) -> bool:
    """By its shape alone, a number, an amount or a date in digits."""
    return _VALUE().fullmatch(cell) is not None


def values_among(lines: Sequence[str]) -> Iterator[str]:
    """The lines that hold a value and nothing else."""
    return compress(lines, map(_VALUE().fullmatch, map(str.strip, lines)))


def is_quantity(cell: str) -> bool:
    """A value, with or without a unit such as "per kWh"."""
    return _QUANTITY().fullmatch(cell) is not None


def is_nil(cell: str) -> bool:
    """Empty, or a mark that stands for no value."""
    return _NIL().fullmatch(cell) is not None


def without_bars(text: str) -> str:
    """With a blank for each bar that parts cells, so that every offset stays the same."""
    return _SEPARATORS[BARS]().sub(" ", text) if "|" in text else text


def cell_texts(text: str, style: str = BARS) -> list[str]:
    """A row's cells without their padding."""
    if style == BLANKS:
        return _BLANK_CELL().findall(_without_leaders(text))
    cells = list(map(str.strip, _SEPARATORS[style]().split(text)[::2]))
    return cells[_inside_frame(cells, style)]


def split_cells(text: str, style: str = BARS) -> tuple[list[str], list[int]]:
    """The same, and where each starts."""
    if style == BLANKS:
        spans = cell_spans(text, style)
        return [text[start:end] for start, end in spans], [start for start, _ in spans]
    parts = _SEPARATORS[style]().split(text)
    cells = list(map(str.strip, parts[::2]))
    edges = islice(accumulate(map(len, parts), initial=0), 0, None, 2)
    inside = _inside_frame(cells, style)
    return cells[inside], list(map(text.find, cells, edges))[inside]


def _inside_frame(cells: list[str], style: str) -> slice:
    if style not in (FRAMED, LISTED) or len(cells) == 1:
        return slice(None)
    return slice(0 if cells[0] else 1, None if cells[-1] or style == LISTED else -1)


def cell_spans(line: str, style: str = BARS) -> list[Span]:
    if style == BLANKS:
        return [cell.span(1) for cell in _BLANK_CELL().finditer(_without_leaders(line))]
    cells, starts = split_cells(line, style)
    return [(start, start + len(cell)) for cell, start in zip(cells, starts, strict=True)]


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
    if own and ("cells" in own.attributes or table.attributes.get("style") in MULTILINE):
        start, end = own.start - origin, min(own.end - origin, len(text))
    else:
        start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset)
        end = len(text) if end < 0 else end
    first = max(start, 0)
    spans = row_cells(text[first:end], table.attributes, own.attributes if own else None)
    if own and "cells" in own.attributes:  # They count from its start, and may pass the excerpt.
        inner = [min(max(start + at, first), end) for span in spans for at in span]
        cells = list(zip(inner[::2], inner[1::2], strict=True))
    else:
        cells = [(first + a, first + b) for a, b in spans]
    return Row(first, end, cells, own is not None and own.kind == HEADER_ROW)


def _without_leaders(text: str) -> str:
    has_leader = ".." in text or ". ." in text
    text = _LEADER().sub(lambda dots: "\t" * len(dots[0]), text) if has_leader else text
    return text.rstrip()


def _ends_in_values(text: str) -> bool:
    """Justified prose has wide blanks too, but mostly between words."""
    cells = cell_texts(text.lstrip(_BULLETS), BLANKS)[1:]
    values = [cell for cell in filter(_QUANTITY().fullmatch, cells) if cell[-1] not in ".,"]
    if not values:  # A matrix of duties has only ticks, but "ARTICLE  X" is a heading.
        return bool(cells) and _TICKS.issuperset(cells) and text.split()[0].lower() not in DIVISIONS
    words = len(cells) - len(values) - len(list(filter(_NIL().fullmatch, cells)))
    return words <= (len(values) + 1 if values[-1] == cells[-1] else len(values) - 1)
