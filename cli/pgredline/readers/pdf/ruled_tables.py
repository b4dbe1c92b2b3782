"""Tables drawn with a grid, whose cells may wrap over several lines."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from pgredline.readers.pdf.geometry import MARGIN, Frame, Rule, Span, Word
from pgredline.readers.pdf.lines import to_lines, to_spans
from pgredline.readers.pdf.rows import Cells, TableLine, gather_rows, is_numeric
from pgredline.readers.pdf.rules import TOUCH, covers, merged

_OVERRUN = 6.0  # in points
_MOST_CROSSINGS = 250_000
# A taller row with one side nearly empty is the border of a form, such as a tariff sheet.
_TALLEST_ROW = 0.4
_MARGIN_MARK_LENGTH = 4
_FEWEST_UNRULED_ROWS = 3
_FEWEST_WALLS = 3
_TOP_OF_PAGE = 0.2


def take_rows(words: list[Word], rules: list[Rule], frame: Frame) -> tuple[list[Span], list[Word]]:
    """The rows of the page's ruled tables, and the words outside them."""
    rows: list[Span] = []
    across, down = merged(rules, horizontal=True), merged(rules, horizontal=False)
    if len(across) * len(down) > _MOST_CROSSINGS:
        return rows, words
    grids = _grids(across, down)
    crossed = {rule for _, verticals in grids for rule in verticals}
    open_grids = _open_grids([rule for rule in down if rule not in crossed], frame)
    for table, (horizontals, verticals) in enumerate(grids + open_grids):
        taken: set[int] = set()
        bands = [band for band in _bands(words, horizontals, verticals) if any(band[2])]
        is_open = table >= len(grids)
        if len(bands) == 1 and _is_banner(*bands[0], frame):
            continue
        for top, bottom, cells in bands:
            height = frame.depth(bottom) - frame.depth(top)
            if is_open:
                cells = cells[0 if cells[0] else 1 : None if cells[-1] else -1]
            if len(cells) > 1 and not _is_border(cells, height):
                rows += [Span.row(row, table) for row in _split_unruled(cells, len(bands), is_open)]
                taken.update(word.order for cell in cells for word in cell)
        words = [word for word in words if word.order not in taken]
    return rows, words


def _grids(across: list[Rule], down: list[Rule]) -> list[tuple[list[Rule], list[Rule]]]:
    """Groups of rules that touch one another."""
    grids: list[tuple[set[Rule], list[Rule]]] = []
    for vertical in down:
        met = {r for r in across if covers(r, vertical.position) and covers(vertical, r.position)}
        touched = [grid for grid in grids if grid[0] & met]
        grids = [grid for grid in grids if not grid[0] & met]
        verticals = [rule for grid in touched for rule in grid[1]]
        grids.append((met.union(*(grid[0] for grid in touched)), [*verticals, vertical]))
    return [(list(horizontals), verticals) for horizontals, verticals in grids if horizontals]


def _open_grids(down: list[Rule], frame: Frame) -> list[tuple[list[Rule], list[Rule]]]:
    """Tables with nothing but vertical rules, given a top and a bottom."""
    by_extent: defaultdict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in down:
        by_extent[round(rule.start / TOUCH), round(rule.end / TOUCH)].append(rule)
    grids = []
    for walls in by_extent.values():
        top, bottom = walls[0].start, walls[0].end
        widths = [b.position - a.position for a, b in pairwise(walls)]
        # Fewer or longer rules are those of page columns, or of numbered paper.
        is_short = frame.depth(bottom) - frame.depth(top) < 1 - MARGIN
        if len(walls) >= _FEWEST_WALLS and is_short and min(widths) > 2 * _OVERRUN:
            left, right = walls[0].position - max(widths), walls[-1].position + max(widths)
            grids.append(([Rule(True, y, left, right) for y in (top, bottom)], walls))
    return grids


def _bands(
    words: list[Word], horizontals: list[Rule], verticals: list[Rule]
) -> list[tuple[float, float, Cells]]:
    """Each row's top, bottom and cells. A cell that spans rows belongs to the first."""
    left, right = min(r.start for r in horizontals), max(r.end for r in horizontals)
    # A table that continues from or onto another page may be open at that end.
    ends = min(r.start for r in verticals), max(r.end for r in verticals)
    levels = sorted({*(rule.position for rule in horizontals), *ends})
    inside: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        if left < word.middle < right:
            inside[bisect_right(levels, word.baseline - word.size / 3) - 1].append(word)
    dividers = [r for r in verticals if left + TOUCH < r.position < right - TOUCH]
    bands = []
    inherited: list[float] = []  # The walls of the row above, for a row that lacks its own.
    above: dict[tuple[float, float], list[Word]] = {}
    for index, (top, bottom) in enumerate(pairwise(levels)):
        walls = sorted({r.position for r in dividers if r.start < (top + bottom) / 2 < r.end})
        if not walls and not any(
            span.left < x < span.right for span in to_spans(inside[index]) for x in inherited
        ):
            is_parted = len({bisect_right(inherited, word.middle) for word in inside[index]}) > 1
            walls = inherited if is_parted else []
        inherited = walls
        ceiling = [rule for rule in horizontals if rule.position == top]
        extents = list(pairwise([left, *walls, right]))
        if any(w.left + _OVERRUN < x < w.right - _OVERRUN for w in inside[index] for x in walls):
            above = {}
            continue  # text that ignores the columns
        cells: Cells = [[] for _ in extents]
        targets = [
            cell
            if any(covers(rule, sum(extent) / 2) for rule in ceiling)
            else above.get(extent, cell)
            for extent, cell in zip(extents, cells, strict=True)
        ]
        for word in inside[index]:
            targets[bisect_right(walls, word.middle)].append(word)
        above = dict(zip(extents, targets, strict=True))
        if walls:
            bands.append((top, bottom, cells, walls))
    finest = max((walls for *_, walls in bands), key=len, default=[])
    return [(top, bottom, _spread(cells, walls, finest)) for top, bottom, cells, walls in bands]


def _spread(cells: Cells, walls: list[float], finest: list[float]) -> Cells:
    """Empty cells follow one that spans columns, so that the values after it stay in theirs."""
    # A label with one value across the rest must read alike on a page that has no finer row.
    if not set(walls) < set(finest) or walls == finest[:1]:
        return cells
    later = dict(zip(walls, cells[1:], strict=True))
    return [cells[0], *(later.get(wall, []) for wall in finest)]


def _is_banner(top: float, bottom: float, cells: Cells, frame: Frame) -> bool:
    """A running head or foot is often laid out as a table of one row."""
    in_margin = frame.depth(top) > 1 - MARGIN or frame.depth(bottom) < MARGIN
    # One cell alone at the top of a page may be the end of the row before.
    filled = [cell for cell in cells if cell]
    runs_on = frame.depth(top) < _TOP_OF_PAGE and (not cells[0] or filled[0][0].text[0].islower())
    return (in_margin and not filled[0][0].text[0].islower()) or (len(filled) < 2 and not runs_on)


def _is_border(cells: Cells, height: float) -> bool:
    worded = sum(any(len(word.text) > _MARGIN_MARK_LENGTH for word in cell) for cell in cells)
    return height > _TALLEST_ROW and worded < 2 and len(cells) <= 3


def _split_unruled(cells: Cells, bands: int, is_open: bool) -> list[Cells]:
    """Where only the columns are ruled, one band between rules holds many rows."""
    column = {word.order: index for index, cell in enumerate(cells) for word in cell}
    lines = []
    for line in to_lines(span for cell in cells for span in to_spans(cell)):
        lines.append(TableLine(line.baseline, [[] for _ in cells]))
        for word in line.words:
            lines[-1].cells[column[word.order]].append(word)
    if len(lines) < 2:
        return [cells]
    figures = max(sum(is_numeric(line.cells[i]) for line in lines) for i in range(1, len(cells)))
    if is_open or (figures >= 2 and sum(bool(line.cells[0]) for line in lines) >= figures):
        return gather_rows(lines)
    if bands <= 2:  # a header, and all the rest
        rows = gather_rows(lines)
        if len(rows) >= _FEWEST_UNRULED_ROWS and all(row[0] and row[1] for row in rows):
            return rows
    return [cells]
