"""The edits and figures of two paired rows, cell by cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import attrgetter, itemgetter, ne
from typing import NamedTuple

from ...align.chain import heaviest_chain
from ...classify.edits import classify_edits
from ...grammar.cells import BARS, GUESSED
from ...model.changes import FigureChange
from ...model.regions import Region
from ...model.versions import Excerpt
from ...text.tokens import is_grouped_number
from ...work import Work
from ..words.edits import word_edits
from .marks import Mark, cell_span, has_slipped, marks_between
from .measures import NO_MEASURE, Measure, measured, row_measure
from .shape import Shape
from .table import Row
from .values import Values, with_signs

_Pair = tuple[int, int]  # of columns


class CellEdit(NamedTuple):
    span: Region
    category: str  # Empty until the classifier has seen it.
    old_column: int | None
    new_column: int | None
    figures: Sequence[FigureChange] = ()


class CellComparer:
    """For the rows of one pair of tables."""

    def __init__(self, shape: Shape, values: Values, work: Work) -> None:
        self._shape, self._values, self._work = shape, values, work
        self._old, self._new = old, new = shape.old, shape.new
        self._pairs, self._in_order = shape.columns.pairs, shape.columns.in_order()
        # The extra item keeps the result a tuple, and `compress` drops it.
        self._cells_of = [itemgetter(*columns, 0) for columns in zip(*self._pairs, strict=True)]
        self._are_barred = old.style == BARS == new.style
        self._is_guessed = old.style in GUESSED or new.style in GUESSED
        self._has_same_separators = self._are_barred and shape.columns.is_identity
        self._is_counted = "counted" in old.attributes and "counted" in new.attributes

    def can_compare(self, old: Row, new: Row) -> bool:
        """A row that gains a cell while its table gains no column is better read as prose."""
        shape = self._shape
        is_wider = old.written == self._old.width and new.written == self._new.width
        is_wider = bool(shape.added or shape.removed) or (is_wider and shape.is_all_changed)
        is_ragged = old.written != new.written and not is_wider
        if not self._pairs or (is_ragged and self._are_barred):
            return False
        if self._is_guessed and not (shape.added or shape.removed or shape.moved):
            is_same_pattern = list(map(bool, old.cells)) == list(map(bool, new.cells))
            if not (is_same_pattern or shape.is_flush) or has_slipped(old, new):
                return False
        return self._old.has_columns(old) and self._new.has_columns(new)

    def edits(self, old: Row, new: Row, label: str | None) -> list[CellEdit]:
        old_cells, new_cells = self._cells_of
        changed = list(compress(self._pairs, map(ne, old_cells(old.cells), new_cells(new.cells))))
        self._work.spend(3 + len(self._pairs) // 16 + 3 * len(changed))
        kept = self._kept(changed)
        crossed = {} if kept is self._pairs else dict(set(changed).difference(kept))
        own = row_measure(label, self._new.attributes)
        is_header = self._old.is_header(old.passage) and self._new.is_header(new.passage)
        olds, news = with_signs(old.cells), with_signs(new.cells)
        edits: list[CellEdit] = []
        moved: dict[int, FigureChange | None] = {}
        for a, b in changed:
            figure = None
            if b and not is_header and not self._new.is_page_number(new, b):
                figure = self._values.change(olds[a], news[b], *self._measures(own, a, b))
            if a in crossed:
                moved[b] = figure
            else:
                edits += self._in_cell(old, new, a, b, figure)
        if not self._has_same_separators:
            marks = self._work.each(list(marks_between(old, new, kept)), 5)
            cells = (olds, news) if not is_header else None
            edits += [self._outside(mark, cells, own, crossed, moved) for mark in marks]
            edits.sort(key=attrgetter("span"))
            self._work.spend(2 * len(kept))
        if not all(map(attrgetter("category"), edits)):
            edits = list(self._classified(old, new, edits, own))
        return list(map(self._in_header, edits)) if is_header else edits

    def _kept(self, changed: list[_Pair]) -> list[_Pair]:
        """Of reordered columns, those that changed stay in place, so that their edits are plain."""
        if not self._shape.moved:
            return self._pairs
        wanted = set(changed)
        if wanted.isdisjoint(self._shape.moved):
            return self._in_order
        weights = [len(self._pairs) if pair in wanted else 1 for pair in self._pairs]
        chain = heaviest_chain([b for _, b in self._pairs], weights, self._work)
        return [self._pairs[place] for place in chain]

    def _measures(self, own: Measure, a: int | None, b: int | None) -> tuple[Measure, Measure]:
        was = NO_MEASURE if a is None else self._old.measures[a]
        now = NO_MEASURE if b is None else self._new.measures[b]
        return (was, now) if own is NO_MEASURE else (own.within(was), own.within(now))

    def _in_cell(
        self, old: Row, new: Row, a: int, b: int, figure: FigureChange | None
    ) -> list[CellEdit]:
        was, now = old.cells[a], new.cells[b]
        (i, a_end), (j, b_end) = cell_span(old, a), cell_span(new, b)
        if figure and (" " not in was + now or is_grouped_number(was) or not (was and now)):
            return [CellEdit(Region(i, a_end, j, b_end), "figure", a, b, (figure,))]
        category = "figure" if figure else ""
        if was.isdigit() and now.isdigit() and self._new.is_page_number(new, b):
            category = "contents"
        elif self._is_counted and not b:
            category = "renumbering"
        figures = (figure,) if figure else ()
        return [
            CellEdit(Region(i + w, i + x, j + y, j + z), category, a, b, figures[place:])
            for place, (w, x, y, z) in enumerate(word_edits(was, now, self._work))
        ]

    def _outside(
        self,
        mark: Mark,
        cells: tuple[list[str], list[str]] | None,
        own: Measure,
        crossed: dict[int, int],
        moved: dict[int, FigureChange | None],
    ) -> CellEdit:
        """A cell that left its place is layout, unless it changed or no event speaks for it."""
        span, a, b = mark
        shape = self._shape
        if a in crossed or b in moved:
            was, now = next(pair for pair in crossed.items() if a == pair[0] or b == pair[1])
            figure = moved[now]
            # The figure goes with the new value, or else with the old.
            carries = figure and (b is not None) == (figure.new_text is not None)
            figures = (figure,) if figure and carries else ()
            return CellEdit(span, "figure" if figure else "", was, now, figures)
        if cells and (a in shape.removed or b in shape.added):
            kind, side, column = ("added", 1, b) if a is None else ("removed", 0, a)
            measure = self._measures(own, a, b)[side]
            return CellEdit(
                span, "layout", a, b, self._values.stated(kind, cells[side][column or 0], measure)
            )
        is_silent = a in shape.lone[0] or b in shape.lone[1]
        is_filled = cells is None or bool(cells[a is None][(b if a is None else a) or 0])
        return CellEdit(span, "" if is_silent and is_filled else "layout", a, b)

    def _classified(
        self, old: Row, new: Row, edits: list[CellEdit], own: Measure
    ) -> Iterator[CellEdit]:
        """Words are judged within their whole row."""
        excerpts = [
            Excerpt(row.text, row.start, table.side.cut.blocks)
            for row, table in ((old, self._old), (new, self._new))
        ]
        open_edits = [place for place, edit in enumerate(edits) if not edit.category]
        spans = [edits[place].span for place in open_edits]
        categories, figures = classify_edits(excerpts[0], excerpts[1], spans, self._work)
        settled = dict(zip(open_edits, categories, strict=True))
        found: dict[int, list[FigureChange]] = {}
        for figure in figures:
            edit = edits[place := open_edits[figure.edit or 0]]
            is_name = edit.new_column in self._new.names
            measures = self._measures(own, edit.old_column, edit.new_column)
            found.setdefault(place, []).append(figure if is_name else measured(figure, *measures))
        for place, edit in enumerate(edits):
            if place in settled:
                yield edit._replace(category=settled[place], figures=found.get(place, ()))
            else:
                yield edit

    def _in_header(self, edit: CellEdit) -> CellEdit:
        """A new label is said by its event, unless it alters a figure, a duty or the unit."""
        shape, a, b = self._shape, edit.old_column, edit.new_column
        if a is None or b is None or self._old.is_header_guessed or self._new.is_header_guessed:
            return edit
        is_plain = edit.category not in ("figure", "obligation") or shape.columns.are_periods(a, b)
        is_said = b in shape.renamed or bool(shape.added or shape.removed or shape.moved)
        if is_plain and is_said and self._old.measures[a] == self._new.measures[b]:
            return CellEdit(edit.span, "layout", a, b)
        return edit
