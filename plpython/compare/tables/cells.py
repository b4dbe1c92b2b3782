"""The edits and figures of paired rows, found a column at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, count
from operator import attrgetter, itemgetter, ne

from ...classify.edits import classify_edits
from ...grammar.cells import BARS, GUESSED
from ...model.changes import FigureChange
from ...model.versions import Excerpt
from ...text.tokens import is_grouped_number
from ...work import Work
from ..words.edits import word_edits
from .layout_edits import in_header, with_layout
from .marks import CellEdit, cell_span, has_slipped
from .measures import Measure, measured, row_measure
from .rows import RowPair
from .shape import Shape
from .table import Row
from .values import Values, with_signs

_CATEGORY = attrgetter("category")


class CellComparer:
    """For the rows of one pair of tables."""

    def __init__(self, shape: Shape, values: Values, work: Work) -> None:
        self._shape, self._values, self._work = shape, values, work
        self._old, self._new = old, new = shape.old, shape.new
        self._are_barred = old.style == BARS == new.style
        self._is_guessed = old.style in GUESSED or new.style in GUESSED
        self._is_counted = "counted" in old.attributes and "counted" in new.attributes

    def can_compare(self, old: Row, new: Row) -> bool:
        """Otherwise the rows are better read as prose."""
        shape = self._shape
        if self._are_barred:
            if old.written == new.written or shape.added or shape.removed:
                return bool(shape.pairs)
            # The row gains or loses a cell, and its table no column, unless all are padded anew.
            is_padded = (old.written, new.written) == (self._old.width, self._new.width)
            return bool(shape.pairs) and is_padded and shape.is_all_changed
        if self._is_guessed and not (shape.added or shape.removed or shape.moved):
            is_filled_alike = list(map(bool, old.cells)) == list(map(bool, new.cells))
            if not (is_filled_alike or shape.is_flush) or has_slipped(old, new):
                return False
        return bool(shape.pairs) and self._old.has_columns(old) and self._new.has_columns(new)

    def edits(self, rows: Sequence[RowPair], labels: Sequence[str | None]) -> list[list[CellEdit]]:
        """Those of each pair of rows, in their order."""
        shape, attributes = self._shape, self._new.attributes
        headers = set(self._old.headers), set(self._new.headers)
        # A header's cells are labels, whatever they look like, and so it has no measure.
        measures = [
            None
            if old.passage in headers[0] and new.passage in headers[1]
            else row_measure(label, attributes)
            for (old, new, _), label in zip(self._work.each(rows, 2), labels, strict=True)
        ]
        found: list[list[CellEdit]] = [[] for _ in rows]
        olds, news = [pair.old.cells for pair in rows], [pair.new.cells for pair in rows]
        signed = list(map(with_signs, olds)), list(map(with_signs, news))
        for a, b in self._work.each(shape.pairs, 1 + len(rows) // 8):
            changed = compress(count(), map(ne, map(itemgetter(a), olds), map(itemgetter(b), news)))
            known: dict[tuple[str, str, Measure | None], tuple[FigureChange, ...]] = {}
            is_last = b + 1 == self._new.width
            for n in self._work.each(list(changed), 3):
                old, new, _ = rows[n]
                key = was, now, _ = signed[0][n][a], signed[1][n][b], measures[n]
                if (figures := known.get(key)) is None:
                    figures = known[key] = self._figures(a, b, *key)
                was, now = olds[n][a], news[n][b]
                if is_last and self._new.is_page_number(new, b):
                    found[n] += self._in_cell(old, new, a, b, ())
                elif figures and was and now and " " not in was and " " not in now:
                    i, j = old.starts[a], new.starts[b]
                    found[n].append(
                        CellEdit(i, i + len(was), j, j + len(now), "figure", a, b, figures)
                    )
                else:
                    found[n] += self._in_cell(old, new, a, b, figures)
        has_same_separators = self._are_barred and shape.columns.is_identity
        for n, ((old, new, _), own) in enumerate(zip(rows, measures, strict=True)):
            if not has_same_separators:
                found[n] = with_layout(shape, old, new, found[n], own, self._values, self._work)
            if not all(map(_CATEGORY, found[n])):
                found[n] = list(self._classified(old, new, found[n], own))
            if own is None:
                found[n] = [in_header(shape, edit) for edit in found[n]]
        return found

    def _figures(
        self, a: int, b: int, was: str, now: str, own: Measure | None
    ) -> tuple[FigureChange, ...]:
        """The change of a value. The first column may hold labels, so the classifier reads it."""
        figure = b and own and self._values.change(was, now, *self._shape.measures(own, a, b))
        return (figure,) if figure else ()

    def _in_cell(
        self, old: Row, new: Row, a: int, b: int, figures: Sequence[FigureChange]
    ) -> list[CellEdit]:
        was, now = old.cells[a], new.cells[b]
        (i, a_end), (j, b_end) = cell_span(old, a), cell_span(new, b)
        if figures and (is_grouped_number(was) or not (was and now)):
            return [CellEdit(i, a_end, j, b_end, "figure", a, b, figures)]
        category = "figure" if figures else ""
        if was.isdigit() and now.isdigit() and self._new.is_page_number(new, b):
            category = "contents"
        elif self._is_counted and not b and self._is_displaced(was, now):
            category = "renumbering"
        return [
            CellEdit(i + w, i + x, j + y, j + z, category, a, b, figures[place:])
            for place, (w, x, y, z) in enumerate(word_edits(was, now, self._work))
        ]

    def _is_displaced(self, was: str, now: str) -> bool:
        """Whether another row takes its number or its parent's, or gives up the new one."""
        olds, news = self._numbers
        paths = zip(
            *(accumulate(number.strip("().").split("."), "{}.{}".format) for number in (was, now)),
            strict=False,
        )
        return any(old in news or new in olds for old, new in paths if old != new)

    @cached_property
    def _numbers(self) -> list[set[str]]:
        tables = self._old, self._new
        return [
            {row.cells[0].strip("().") for row in self._work.each(t.rows.values())} for t in tables
        ]

    def _classified(
        self, old: Row, new: Row, edits: list[CellEdit], own: Measure | None
    ) -> Iterator[CellEdit]:
        """Words are judged within their whole row."""
        before = Excerpt(old.text, old.start, self._old.side.cut.blocks)
        after = Excerpt(new.text, new.start, self._new.side.cut.blocks)
        places = [place for place, edit in enumerate(edits) if not edit.category]
        spans = [edits[place].span for place in places]
        categories, figures = classify_edits(before, after, spans, self._work)
        settled = dict(zip(places, categories, strict=True))
        found: dict[int, list[FigureChange]] = {}
        for figure in figures:
            edit = edits[place := places[figure.edit or 0]]
            if own and edit.new_column not in self._new.names:
                measures = self._shape.measures(own, edit.old_column, edit.new_column)
                figure = measured(figure, *measures)
            found.setdefault(place, []).append(figure)
        for place, edit in enumerate(edits):
            if place in settled:
                yield edit._replace(category=settled[place], figures=found.get(place, ()))
            else:
                yield edit
