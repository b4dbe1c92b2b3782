"""Reading order: columns one after another, however the file draws them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from pgredline.readers.pdf.geometry import CLOSED, FIGURE, Line, Span
from pgredline.readers.pdf.lines import as_drawn, jumps, to_lines, usual_size

# In font sizes:
NARROWEST_COLUMN = 10
_NARROWEST_GUTTER = 0.7
_ALIGNED = 1.5  # in points
_FULL = 0.7  # of a column's width
_WIDER_GAP = 1.25  # times the pitch of wrapped lines
_FEWEST_LINES = 3
_EDGES_TRIED = 5
_DEEPEST = 8  # columns beside or beneath one another


def to_columns(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """The page's columns of running text, and what lies above and below them, in order."""
    if len(lines) >= _FEWEST_LINES and depth < _DEEPEST:
        size = usual_size(lines)
        runs = [
            (*run, edge) for edge in _edges(lines, size) for run in _runs_beside(lines, edge, size)
        ]
        for start, end, edge in sorted(runs, key=lambda run: run[0] - run[1]):  # the tallest first
            spans = [span for line in lines[start:end] for span in line.spans]
            left = to_lines(span for span in spans if span.left < edge)
            right = to_lines(span for span in spans if span.left >= edge)
            if _are_columns(left, right, size):
                parts = lines[:start], left, right, lines[end:]
                return [column for part in parts for column in to_columns(part, depth + 1)]
    return [lines] if lines else []


def stand_in_columns(some: list[Line], page: list[Line]) -> bool:
    """Whether the page has columns, and none of these lines runs from the first into the next."""
    written = [[line for line in column if line.spans] for column in to_columns(page)]
    edges = [min(line.first.left for line in column) for column in written if column]
    later = [edge for edge in edges if edge > min(edges) + NARROWEST_COLUMN * page[0].size]
    spans = [span for line in some for span in line.spans]
    return bool(later) and not any(s.left + _ALIGNED < min(later) < s.right for s in spans)


def _edges(lines: list[Line], size: float) -> list[float]:
    """Where a second column may start."""
    lefts = [span.left for line in lines for span in line.spans]
    nearest = min(lefts, default=0) + NARROWEST_COLUMN * size
    uses = Counter(round(left) for left in lefts if left > nearest)
    return sorted(left - _ALIGNED for left, _ in uses.most_common(_EDGES_TRIED))


def _runs_beside(lines: list[Line], edge: float, size: float) -> Iterator[tuple[int, int]]:
    """The stretches of lines that leave a gutter before the edge."""
    gutter = edge - _NARROWEST_GUTTER * size + _ALIGNED

    def is_clear(index: int) -> bool:
        line = lines[index]
        return not line.number and not any(s.left < edge and s.right > gutter for s in line.spans)

    for clear, group in groupby(range(len(lines)), key=is_clear):
        run = list(group)
        beyond = [index for index in run if clear and lines[index].last.left >= edge]
        if len(run) >= _FEWEST_LINES and beyond:
            start, end = run[0], run[-1] + 1
            # The short heading of what follows is no part of the first column.
            upper, lower = lines[end - 2 : end]
            is_heading = lower.baseline - upper.baseline > 1.6 * size and beyond[-1] < end - 1
            yield start, end - (is_heading and end < len(lines))


def _are_columns(left: list[Line], right: list[Line], size: float) -> bool:
    if len(left) < _FEWEST_LINES or right[0].baseline > left[-1].baseline:
        return False
    if _are_drawn_in_turn(left, right, size):
        return True
    if len(right) < _FEWEST_LINES:  # the end of the text
        is_level = abs(right[0].baseline - left[0].baseline) < size
        return is_level and len(left) > 3 * _FEWEST_LINES and _is_prose(left, _width(left), size)
    width = min(_width(left), _width(right))
    return (
        _is_prose(left, width, size) and _is_prose(right, width, size) and not _in_step(left, right)
    )


def _are_drawn_in_turn(left: list[Line], right: list[Line], size: float) -> bool:
    """A table is drawn row by row, or else has figures."""
    first, second = ([span for line in side for span in line.spans] for side in (left, right))
    return (
        max(span.order for span in first) < min(span.order for span in second)
        and min(_width(left), _width(right)) > NARROWEST_COLUMN * size
        and 4 * sum(bool(FIGURE.fullmatch(line.spans[-1].text)) for line in right) < len(right)
    )


def _width(lines: list[Line]) -> float:
    return max(line.last.right for line in lines) - min(line.first.left for line in lines)


def _is_prose(lines: list[Line], width: float, size: float) -> bool:
    """Its lines are mostly full, and its sentences run on from one to the next."""
    written = [line for line in lines if not line.is_row]
    full = sum(sum(s.right - s.left for s in line.spans) > _FULL * width for line in written)
    runs_on = sum(
        lower.first.text[0].isalpha() and not lower.first.text[0].isupper() for lower in written
    )
    return width > NARROWEST_COLUMN * size and min(2 * full, 4 * runs_on) >= len(written) > 0


def _in_step(left: list[Line], right: list[Line]) -> bool:
    """The cells of a table's rows start level with one another; paragraphs in columns do not."""
    level = starts = 0
    for one, other in ((left, right), (right, left)):
        fresh = [
            lower.baseline
            for upper, lower in pairwise(other)
            if CLOSED.search(upper.last.text) or lower.first.text[0].isupper()
        ]
        spaced = _after_gaps(other)
        for baseline in _after_gaps(one):
            starts += 1
            level += any(abs(baseline - y) < _ALIGNED for y in fresh + spaced)
    return starts >= 2 and 4 * level > 3 * starts


def _after_gaps(lines: list[Line]) -> list[float]:
    gaps = [(lower.baseline - upper.baseline, lower.baseline) for upper, lower in pairwise(lines)]
    pitch = sorted(gaps)[len(gaps) // 4][0]
    return [baseline for gap, baseline in gaps if gap > _WIDER_GAP * pitch]


def in_drawn_order(lines: list[Line]) -> list[Line]:
    """Blocks side by side that are neither running text nor a table, such as two signatures.

    Programs draw them in reading order, so the pen jumps up and to the right between them. The
    lines that a jump passes over keep the order in which they were drawn.
    """
    tied_to_next = [False] * len(lines)
    for high, low, following in jumps(lines):
        if _starts_block(following[0][0], lines[high : low + 1], following):
            tied_to_next[high:low] = [True] * (low - high)
    ordered: list[Line] = []
    start = 0
    for row, tied in enumerate(tied_to_next):
        if not tied:
            ordered += as_drawn(lines[start : row + 1]) if row > start else [lines[row]]
            start = row + 1
    return ordered


def _starts_block(first: Span, passed: list[Line], following: list[tuple[Span, int]]) -> bool:
    if any(line.number for line in passed):
        return False
    earlier = (span for line in passed for span in line.spans if span.order < first.order)
    if any(span.right > first.left for span in earlier):
        return False
    # A table drawn column by column is still read by rows.
    head = following[: len(passed)]
    descends = all(upper < lower for (_, upper), (_, lower) in pairwise(head))
    return not (descends and all(FIGURE.fullmatch(span.text) for span, _ in head[1:]))
