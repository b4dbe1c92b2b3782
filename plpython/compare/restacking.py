"""Links a row whose cells each list several lines with the rows that those lines are elsewhere.

Word and HTML say where a cell ends. In a PDF, lines that stand level look like rows of their own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..grammar.cells import cell_texts
from ..model.changes import Change
from ..model.regions import Region
from .pairing.links import Link, Pairing
from .side import Side

MOST_LINES = 60  # A cell lists no more than a page holds.

_Rows = dict[int, list[str]]  # the cells of each passage that is a row


def pair_restacked(pairing: Pairing, gaps: Sequence[Region]) -> None:
    """Each link has one edit, which covers all of its text."""
    before, after = pairing.before, pairing.after
    for gap in pairing.work.each(gaps):
        if not (gap.olds and gap.news):
            continue
        olds, news = _rows(before, gap.olds, pairing), _rows(after, gap.news, pairing)
        spans = [Region(i, i + 1, a, b) for i, a, b in _unstacked(olds, news, pairing)]
        spans += [Region(a, b, j, j + 1) for j, a, b in _unstacked(news, olds, pairing)]
        for span in spans:
            if not any(i in pairing.a_links for i in span.olds) and not any(
                j in pairing.b_links for j in span.news
            ):
                old, new = before.excerpt(*span[:2])[1], after.excerpt(*span[2:])[1]
                pairing.add(Link(*span, [Region(0, len(old), 0, len(new))], 1.0))
                pairing.settled.update(span.olds)
                pairing.restacked.add(span.old_start)


def as_layout(change: Change) -> Change:
    edits = [edit._replace(category="layout") for edit in change.edits]
    return change._replace(category="layout", edits=edits, figures=[])


def _rows(side: Side, indexes: range, pairing: Pairing) -> _Rows:
    texts = ((index, side.text(index).rstrip()) for index in pairing.work.each(indexes, 5))
    return {index: cell_texts(text) for index, text in texts if text}


def _unstacked(stacks: _Rows, rows: _Rows, pairing: Pairing) -> Iterator[tuple[int, int, int]]:
    """Each row of one side that is several of the other, with the first of those and their end."""
    by_opening = {_opening(cells): index for index, cells in rows.items() if len(cells) > 1}
    for index, cells in stacks.items():
        if len(cells) > 1 and (first := by_opening.get(_opening(cells))) is not None:
            pairing.work.spend(5 * len(cells))
            if (end := _end_of_lines(cells, rows, first)) > first + 1:
                yield index, first, end


def _opening(cells: list[str]) -> tuple[str, ...]:
    return tuple(word for cell in cells for word in cell.split()[:1])


def _end_of_lines(stack: list[str], rows: _Rows, first: int) -> int:
    """A column may end early but skip no line, or its values could stand beside other labels."""
    left = [cell.split() for cell in stack]
    for index in range(first, first + MOST_LINES):
        for words, cell in zip_longest(left, rows.get(index, ()), fillvalue=None):
            own = (cell or "").split()
            if (words or own) and not (words and own and words[: len(own)] == own):
                return first
            if words:
                del words[: len(own)]
        if not any(left):
            return index + 1
    return first
