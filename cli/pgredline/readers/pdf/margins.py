"""What stands around the text: line numbers, the head and the foot, and side notes."""

from __future__ import annotations

from itertools import pairwise

from pgredline.readers.pdf.geometry import MARGIN, SMALLER, Frame, Line, Span, Word
from pgredline.readers.pdf.line_cells import tied_lines
from pgredline.readers.pdf.lines import own_line, to_lines, usual_size

_ALIGNED = 3.0  # in points
_LONGEST_LINE_NUMBER = 5
_FEWEST_AT_THE_RIGHT = 10  # lines; a short count there is as likely a column of a table
_MOST_UNNUMBERED = 3  # lines of a head or a foot
_MARGIN_GAP = 1.75  # in font sizes
_DEEPEST_HEAD = 0.125  # of the page's height
_ROW_LINES = 16  # Enough for a few rows with wrapped cells.
_SAME_GAP = 0.8  # in points, since browsers round to pixels
_CLEARLY_WIDER = 1.1
_FEWEST_FULL_LINES = 3
_FULL = 0.8  # of the text's width
_WIDEST_SIDE_NOTE = 0.4  # likewise

_Numbered = list[tuple[Line, Word]]


def take_line_numbers(lines: list[Line]) -> None:
    """Moves a column of counting numbers beside the text into each line's `number`."""
    for line, word in _left_column(lines) or _right_column(lines):
        line.number = word.text
        for span in line.spans:
            span.words = [other for other in span.words if other is not word]
        line.spans = [span for span in line.spans if span.words]
        if line.spans:
            line.size = max(own_line(span).size for span in line.spans)


def may_be_line_number(word: Word) -> bool:
    return word.text.isdecimal() and len(word.text) <= _LONGEST_LINE_NUMBER


def _is_number(line: Line, word: Word) -> bool:
    return may_be_line_number(word) and not line.is_row


def _steps(column: _Numbered) -> list[int]:
    return [int(b.text) - int(a.text) for (_, a), (_, b) in pairwise(column)]


def _left_column(lines: list[Line]) -> _Numbered:
    numbered = [(line, line.first) for line in lines if _is_number(line, line.first)]
    edge = min((word.right for _, word in numbered), default=0)
    column = [(line, word) for line, word in numbered if word.left < edge + _ALIGNED]
    steps = _steps(column)
    if 2 * sum(step in (1, 5) for step in steps) <= len(steps):
        return []
    # The numbers of footnotes count too, but stand under the text and not beside it.
    beside = sum(line.first.left < edge for line in lines)
    return column if beside < 1.5 * len(column) + 2 else []


def _right_column(lines: list[Line]) -> _Numbered:
    column = [
        (line, line.last)
        for line in lines
        if len(line.spans[-1].words) == 1 and _is_number(line, line.last)
    ]
    edge = max((word.left for _, word in column), default=0)
    column = [(line, word) for line, word in column if word.right > edge]
    steps = _steps(column)
    # The last page of a text may reach only its fifth line, or its tenth.
    is_short = 0 < len(column) < 3 and _is_every_fifth(column, lines)
    if not is_short and (set(steps) not in ({1}, {5}) or sum(steps) < _FEWEST_AT_THE_RIGHT):
        return []
    runs_on = sum(line.first.text[0].islower() for line in lines)
    beside = sum(line.last.right > edge for line in lines)
    return column if 4 * runs_on > len(lines) and beside <= len(column) + 2 else []


def _is_every_fifth(column: _Numbered, lines: list[Line]) -> bool:
    rows = [lines.index(line) for line, _ in column]
    return (
        all(int(word.text) % 5 == 0 and len(line.spans) > 1 for line, word in column)
        and set(_steps(column)) <= {5}
        and all(lower - upper == 5 for upper, lower in pairwise(rows))
        and max(rows[0], len(lines) - 1 - rows[-1]) < 5 + _MOST_UNNUMBERED
    )


def head_and_foot(lines: list[Line], frame: Frame) -> tuple[int, int]:
    """Where the body starts and ends, so that its columns and tables leave the rest alone."""
    start, end, widest = 0, len(lines), 0.0
    has_head = bool(lines) and frame.depth(lines[0].baseline) < MARGIN
    for index, (upper, lower) in enumerate(pairwise(lines), 1):
        has_head &= not (upper.is_row or upper.number)
        gap = lower.baseline - upper.baseline
        if gap <= _MARGIN_GAP * min(upper.size, lower.size):
            continue
        is_head = has_head and frame.depth(upper.baseline) < _DEEPEST_HEAD and gap > widest
        is_foot = frame.depth(lower.baseline) > 1 - MARGIN and not (lower.is_row or lower.number)
        if not (is_head or is_foot) or _parts_rows(lines, index):
            continue
        if is_head:
            start, widest = index, gap * _CLEARLY_WIDER
        else:
            end = index
    return start, max(start, end)


def _parts_rows(lines: list[Line], index: int) -> bool:
    """Whether the gap above a line is just that between the rows of a table beside it."""
    gap = lines[index].baseline - lines[index - 1].baseline
    if 2 * index < len(lines):
        outer, inward = lines[index - 1], lines[index:][:_ROW_LINES]
    else:
        outer, inward = lines[index], lines[:index][-_ROW_LINES:]
    alike = sum(abs(b.baseline - a.baseline - gap) < _SAME_GAP for a, b in pairwise(inward))
    if alike < 2 or outer.text.isdecimal():  # A page number may stand so far off by chance.
        return False
    return sum(len(line.spans) > 2 for line in inward) + len(tied_lines(inward)) > 2


def take_side_notes(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines without the small type that stands beside running text, and that small type."""
    small = SMALLER * usual_size(lines)
    spans = [span for line in lines for span in line.spans]
    main = [span for span in spans if not _is_small(span, small)]
    if len(main) in (0, len(spans)):
        return lines, []
    left, right = min(span.left for span in main), max(span.right for span in main)
    width = right - left
    aside = [
        span
        for span in spans
        if (span.right < left or span.left > right)
        and span.right - span.left < _WIDEST_SIDE_NOTE * width
    ]
    full = sum(span.right - span.left > _FULL * width and not span.cells for span in main)
    if full < _FEWEST_FULL_LINES or not any(len(span.text) > 3 for span in aside):
        return lines, []
    taken = set(map(id, aside))
    kept = []
    for line in lines:
        line.spans = [span for span in line.spans if id(span) not in taken]
        if line.spans or line.number:
            kept.append(line)
    return kept, to_lines(aside)


def _is_small(span: Span, limit: float) -> bool:
    return span.words[0].size < limit and span.words[-1].size < limit
