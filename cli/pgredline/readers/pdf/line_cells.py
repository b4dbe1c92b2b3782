"""Parts the lines of a page into what may be the cells of a table without a grid."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from itertools import count, pairwise

from pgredline.readers.pdf.geometry import FIGURE, Line, Rule, Span
from pgredline.readers.pdf.lines import jumps

# In font sizes:
CELL_GAP = 1.0
GAP_AT_STOP = 0.45  # where a column is known to start
WRAPPED_PITCH = 1.5
FEWEST_ROWS = 3
_FEWEST_CLOSE_ROWS = 5  # where the cells are closer than CELL_GAP
_SIGNS = "$€£•▪◦●○■◆➢►"
_LEADS_NEXT = re.compile(r"[·□✓☐☑☒o–—§-]|\(?(?:\d{1,4}|\w\w?|[ivxlIVXL]{3,5})[.)]|\d+(?:\.\d+)*\.")


def cells_of(lines: list[Line], rules: list[Rule]) -> list[list[Span]]:
    walls, stops = [rule for rule in rules if not rule.horizontal], _tab_stops(lines)
    return [_cells(line, walls, stops) for line in lines]


def tied_lines(lines: list[Line]) -> set[int]:
    """The lines that share a row with the one above, since the pen goes up to the next cell."""
    tied: set[int] = set()
    for high, low, _ in jumps(lines):
        passed = pairwise(lines[high : low + 1])
        if all(b.baseline - a.baseline < WRAPPED_PITCH * b.size for a, b in passed):
            tied.update(range(high + 1, low + 1))
    return tied


def with_whole_rows(lines: list[Line], cells: list[list[Span]], tied: set[int]) -> list[list[Span]]:
    """Where cells are centred, no line need have them all. The fullest line then stands for all."""
    whole = cells[:]
    for first in sorted({index - 1 for index in tied} - tied):
        row = range(first, next(index for index in count(first + 1) if index not in tied))
        merged: list[Span] = []
        spans = (span for index in row for span in cells[index] or lines[index].spans)
        for span in sorted(spans, key=lambda span: span.left):
            if not merged or span.left > merged[-1].right:
                merged.append(span)
            elif span.right > merged[-1].right:
                merged[-1] = Span([*merged[-1].words, span.words[-1]])
        fullest = max(row, key=lambda index: len(cells[index]))
        if len(merged) > max(2, len(cells[fullest])):
            whole[fullest] = merged
    return whole


def _tab_stops(lines: list[Line]) -> set[int]:
    """Where text starts on several lines, after a wide gap on most of them, in half points."""
    gaps = [
        (round(2 * right.left), right.left - left.right >= CELL_GAP * line.size)
        for line in lines
        for left, right in pairwise(line.spans)
        if left.text not in _SIGNS
    ]
    starts = Counter(start for start, is_wide in gaps if is_wide)
    narrow = Counter(start for start, is_wide in gaps if not is_wide)
    starts.update({start: uses for start, uses in narrow.items() if uses >= _FEWEST_CLOSE_ROWS})
    if nearly := {start for start, uses in starts.items() if uses == FEWEST_ROWS - 1}:
        starts.update(
            start
            for line in lines
            for left, right in pairwise(line.words)
            if GAP_AT_STOP * line.size < right.left - left.right < CELL_GAP * line.size
            if (start := round(2 * right.left)) in nearly
        )
    return {start for start, uses in starts.items() if uses >= FEWEST_ROWS}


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
    ends_in_value = FIGURE.fullmatch(words[-1].text) is not None
    for (last, word), (gap, gap_after) in zip(pairwise(words), pairwise([*gaps, 0]), strict=True):
        is_apart = gap >= CELL_GAP * line.size and not stretched
        if is_apart or (gap > GAP_AT_STOP * line.size and round(2 * word.left) in stops):
            text = cells[-1].text
            is_apart = not (text in _SIGNS or (len(cells) == 1 and _LEADS_NEXT.fullmatch(text)))
        # An accounting format sets the sign at its cell's left edge, close to the cell before.
        is_apart |= word.text in ("$", "£") and gap_after >= CELL_GAP * line.size and ends_in_value
        if is_apart or bisect_right(dividers, last.middle) < bisect_right(dividers, word.middle):
            cells.append(Span([word]))
        else:
            cells[-1].words.append(word)
    return cells
