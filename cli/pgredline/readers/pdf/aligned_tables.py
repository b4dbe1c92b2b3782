"""Tables without a grid, recognized where several lines agree on the columns."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from itertools import islice, pairwise

from pgredline.readers.pdf.geometry import FIGURE, Line, Rule, Span
from pgredline.readers.pdf.lines import own_line
from pgredline.readers.pdf.rows import Cells, TableLine, gather_rows

# In font sizes:
_CELL_GAP = 1.0
_GAP_AT_STOP = 0.45
_WRAPPED_PITCH = 1.5
_CELL_INDENT = 2
_ALIGNED = 2.0  # in points
_FEWEST_ROWS = 3
_ROWS_REMEMBERED = 20
_LINES_BETWEEN_ROWS = 2  # subheadings
_SIGNS = "$€£•▪◦●○■◆➢►"
_LEADS_NEXT = re.compile(r"[·□✓☐☑☒o–—§-]|\(?(?:\d{1,4}|\w\w?|[ivxlIVXL]{3,5})[.)]|\d+(?:\.\d+)*\.")

_Run = dict[int, list[Span]]  # the cells of lines, by their index


def with_rows(lines: list[Line], rules: list[Rule]) -> list[Line]:
    """The lines, with those of each table replaced by its rows."""
    walls = [rule for rule in rules if not rule.horizontal]
    result: list[Line] = []
    done = 0
    for run in _runs(lines, walls):
        first, last = min(run), max(run)
        while last + 1 < len(lines) and _is_wrapped(lines[last], lines[last + 1], run):
            last += 1
        is_at_edge = first == 0 or last == len(lines) - 1
        if first >= done and _is_table(list(run.values()), is_at_edge):
            result += lines[done:first] + _rows(lines, first, last, run)
            done = last + 1
    return result + lines[done:]


def _runs(lines: list[Line], walls: list[Rule]) -> list[_Run]:
    runs: list[_Run] = []
    strays = _LINES_BETWEEN_ROWS + 1
    stops = _tab_stops(lines)
    for index, line in enumerate(lines):
        if len(cells := _cells(line, walls, stops)) > 1:
            if strays > _LINES_BETWEEN_ROWS:
                runs.append({})
            runs[-1][index], strays = cells, 0
        elif line.is_row:
            strays = _LINES_BETWEEN_ROWS + 1
        elif strays or not _is_wrapped(lines[index - 1], line, runs[-1]):
            strays += 1
    return runs


def _tab_stops(lines: list[Line]) -> set[int]:
    """Where text starts on several lines, after a wide gap on most of them, in half points."""
    starts = Counter(
        round(2 * right.left)
        for line in lines
        for left, right in pairwise(line.spans)
        if right.left - left.right >= _CELL_GAP * line.size and left.text not in _SIGNS
    )
    if nearly := {start for start, count in starts.items() if count == _FEWEST_ROWS - 1}:
        starts.update(
            start
            for line in lines
            for left, right in pairwise(line.words)
            if _GAP_AT_STOP * line.size < right.left - left.right < _CELL_GAP * line.size
            if (start := round(2 * right.left)) in nearly
        )
    return {start for start, count in starts.items() if count >= _FEWEST_ROWS}


def _cells(line: Line, walls: list[Rule], stops: set[int]) -> list[Span]:
    dividers = sorted([w.position for w in walls if w.start < line.baseline < w.end])
    if line.is_row or not line.spans or (len(line.spans) < 2 and not dividers and not stops):
        return []
    words = line.words
    gaps = [b.left - a.right for a, b in pairwise(words)]
    # Justified text stretches all its spaces alike.
    stretched = len(gaps) > 1 and max(gaps) < 1.3 * min(gaps) < 4 * line.size
    stretched &= not all(FIGURE.fullmatch(word.text) for word in words[1:])
    cells = [Span([words[0]])]
    for (last, word), gap in zip(pairwise(words), gaps, strict=True):
        is_apart = gap >= _CELL_GAP * line.size and not stretched
        if is_apart or (gap > _GAP_AT_STOP * line.size and round(2 * word.left) in stops):
            text = cells[-1].text
            is_apart = not (text in _SIGNS or (len(cells) == 1 and _LEADS_NEXT.fullmatch(text)))
        if is_apart or bisect_right(dividers, last.middle) < bisect_right(dividers, word.middle):
            cells.append(Span([word]))
        else:
            cells[-1].words.append(word)
    return cells


def _is_wrapped(upper: Line, line: Line, run: _Run) -> bool:
    """Whether a line of one cell lies within a column, close under the line before."""
    if not line.spans or line.is_row:
        return False
    left, right, pitch = (
        line.first.left,
        line.last.right,
        (line.baseline - upper.baseline) / line.size,
    )
    starts = [
        cell.left for cell in max(islice(reversed(run.values()), _ROWS_REMEMBERED), key=len)[1:]
    ]
    if any(left + _ALIGNED < start < right for start in starts):
        return False
    if left + _ALIGNED < starts[0]:
        return pitch < _WRAPPED_PITCH and line.first.text[0].islower()
    is_aligned = any(-_ALIGNED < left - start < _CELL_INDENT * line.size for start in starts)
    return pitch < _WRAPPED_PITCH * (2 if is_aligned else 1)


def _is_table(rows: list[list[Span]], is_at_edge: bool) -> bool:
    def agree(upper: list[Span], lower: list[Span]) -> bool:
        return any(
            abs(a.left - b.left) < _ALIGNED
            or abs(a.left + a.right - b.left - b.right) < 2 * _ALIGNED
            or (abs(a.right - b.right) < _ALIGNED and FIGURE.fullmatch(b.text))
            for a in upper[1:]
            for b in lower[1:]
        )

    # Two cells of words are as likely a hanging indent or a signature block.
    tabular = [row for row in rows if len(row) > 2 or any(c.isdigit() for c in row[1].text[:3])]
    if is_at_edge and 1 < len(rows) <= _FEWEST_ROWS + 1:
        # The first or last row of a table that a page break divides.
        has_figure = any(len(row) > 2 and FIGURE.fullmatch(row[-1].text) for row in rows)
        if has_figure and all(agree(upper, lower) for upper, lower in pairwise(rows)):
            return True
    agreeing = sum(agree(upper, lower) for upper, lower in pairwise(tabular))
    fresh = sum(not row[0].text[0].islower() for row in rows)
    return len(rows) >= _FEWEST_ROWS and agreeing >= max(1, fresh // 2)


def _column_starts(rows: list[list[Span]]) -> list[float]:
    """Taken from the fullest rows, since a heading may straddle columns."""
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    return sorted(
        (max(row[i - 1].right for row in full) + min(row[i].left for row in full)) / 2
        for i in range(1, width)
    )


def _place(cells: list[Span], starts: list[float]) -> Cells:
    placed: Cells = []
    for index, cell in enumerate(cells):
        anchor = (cell.left + cell.right) / 2 if index else cell.left
        column = min(bisect_right(starts, anchor), len(starts) + 1 - len(cells) + index)
        placed += [[] for _ in range(column - len(placed))]
        placed.append(cell.words)
    return placed + [[] for _ in range(len(starts) + 1 - len(placed))]


def _rows(lines: list[Line], first: int, last: int, run: _Run) -> list[Line]:
    starts = _column_starts(list(run.values()))
    rows: list[Line] = []
    pending: list[TableLine] = []

    def gather(number: str = "") -> None:
        for cells in gather_rows(pending) if pending else ():
            rows.append(own_line(Span.row(cells, ("aligned", first))))
            rows[-1].number = number
        pending.clear()

    for index, line in enumerate(lines[first : last + 1], first):
        is_prose = index not in run and not (line.spans and _fits(line, starts))
        if is_prose or line.number:
            gather()
        if is_prose:
            rows.append(line)
            continue
        pending.append(TableLine(line.baseline, _place(run.get(index, [Span(line.words)]), starts)))
        if line.number:
            gather(line.number)
    gather()
    return rows


def _fits(line: Line, starts: list[float]) -> bool:
    """Whether a line of one cell ends before the next column's text begins."""
    column = bisect_right(starts, line.first.left)
    return column == len(starts) or line.last.right < starts[column] + _CELL_GAP * line.size
