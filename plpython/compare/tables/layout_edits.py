"""The edits that a row owes to an event of its table: a column that came, went or moved."""

from __future__ import annotations

from ...align.chain import heaviest_chain
from ...grammar.duties import states_rule
from ...model.changes import FigureChange
from ...work import Work
from .marks import CellEdit, marks_between
from .measures import Measure
from .shape import Shape
from .table import Row
from .values import Values, with_signs


def with_layout(
    shape: Shape,
    old: Row,
    new: Row,
    edits: list[CellEdit],
    own: Measure | None,
    values: Values,
    work: Work,
) -> list[CellEdit]:
    """Adds the edits outside the paired cells. `own` is the row's measure, None in a header."""
    kept = _kept(shape, edits, work)
    work.spend(2 * len(shape.pairs))
    # A changed cell that cannot stay in place is removed and inserted whole.
    crossed = {edit.new_column: edit for edit in reversed(edits)} if shape.moved else {}
    for _, column in kept if crossed else ():
        crossed.pop(column, None)
    by_old_column = {edit.old_column: edit for edit in crossed.values()}
    found = [edit for edit in edits if edit.new_column not in crossed]
    olds, news = with_signs(old.cells), with_signs(new.cells)
    for mark in work.each(list(marks_between(old, new, kept)), 5):
        a, b = mark.old_column, mark.new_column
        cell = olds[a] if a is not None else news[b] if b is not None else ""
        if edit := by_old_column.get(a) or crossed.get(b):
            mark = _crossed(mark, edit)
        elif own and (a in shape.removed or b in shape.added):
            kind, side = ("added", 1) if a is None else ("removed", 0)
            mark = mark._replace(figures=values.stated(kind, cell, shape.measures(own, a, b)[side]))
            if states_rule(cell):
                mark = mark._replace(category="figure" if mark.figures else "obligation")
        elif cell and (a in shape.lone[0] or b in shape.lone[1]):
            mark = mark._replace(category="")  # No event speaks for it.
        found.append(mark)
    return sorted(found, key=lambda edit: edit[:4])


def in_header(shape: Shape, edit: CellEdit) -> CellEdit:
    """A label that only follows its column or its period is said by the event. "Monthly fee" to
    "Annual fee" changes every value under it, so other words stay shown."""
    old, new, a, b = shape.old, shape.new, edit.old_column, edit.new_column
    if a is None or b is None or old.is_header_guessed or new.is_header_guessed:
        return edit
    is_reworded = edit.category == "wording" and b in shape.renamed
    is_telling = is_reworded or edit.category in ("figure", "obligation")
    is_plain = not is_telling or shape.columns.are_periods(a, b)
    is_said = b in shape.renamed or bool(shape.added or shape.removed or shape.moved)
    if is_plain and is_said and old.measures[a] == new.measures[b]:
        return edit._replace(category="layout", figures=())
    return edit


def _kept(shape: Shape, edits: list[CellEdit], work: Work) -> list[tuple[int, int]]:
    """Of reordered columns, those that changed stay in place, so that their edits are plain."""
    changed = {(edit.old_column, edit.new_column) for edit in edits} if shape.moved else set()
    if changed.isdisjoint(shape.moved):
        return shape.in_order
    weights = [len(shape.pairs) if pair in changed else 1 for pair in shape.pairs]
    return [shape.pairs[at] for at in heaviest_chain([b for _, b in shape.pairs], weights, work)]


def _crossed(mark: CellEdit, edit: CellEdit) -> CellEdit:
    """The figure goes with the new value, or else with the old."""
    is_insertion = mark.new_column is not None
    figures: list[FigureChange] = [
        figure for figure in edit.figures if is_insertion == (figure.new_text is not None)
    ]
    return CellEdit(*mark[:4], edit.category, edit.old_column, edit.new_column, figures)
