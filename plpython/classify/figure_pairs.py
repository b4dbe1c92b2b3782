"""Pairs each old figure with the new one that took its place."""

from collections.abc import Iterator
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from ..grammar.figures import Scan, scan_of
from ..grammar.numerals import EXACT, digits_value
from ..grammar.quantities import Figure
from ..model.changes import FigureChange
from ..model.regions import Region
from ..text.raw import collapse
from .cell_figures import replaces_cell
from .row_labels import row_label


class _Found(NamedTuple):
    edit: int
    text: str
    figure: Figure


def figure_pairs(before: str, after: str, touching: list[tuple[int, Region]]) -> list[FigureChange]:
    """`touching` holds the edits of category `figure`, each with its index."""
    cells = {index: edit for index, edit in touching if replaces_cell(before, after, edit)}
    changes = [_cell_change(before, after, index, edit) for index, edit in cells.items()]
    if len(cells) == len(touching):
        return changes
    others = [(index, edit) for index, edit in touching if index not in cells]
    for olds, news in _groups(before, after, others, scan_of(before, after)):
        changes += [_change(before, after, old, new) for old, new in _paired(olds, news)]
    return sorted(changes, key=attrgetter("edit")) if cells else changes


def cell_values(before: str, after: str, *cells: str) -> list[Decimal | None]:
    old, new = (cell.replace(" ", "") for cell in cells)
    # Whether 342,766 became a thousandth of itself or OCR misread its comma, nothing can tell.
    if old[-4:-3] + new[-4:-3] in (",.", ".,") and (old[:-4], old[-3:]) == (new[:-4], new[-3:]):
        return [None, None]
    conventions = scan_of(before, after).conventions
    return [
        digits_value(cell.lstrip("$"), conventions, "$" if cell[0] == "$" else None)
        for cell in (old, new)
    ]


def _cell_change(before: str, after: str, index: int, edit: Region) -> FigureChange:
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    was, now = cell_values(before, after, old, new)
    units = ["$" if cell[0] == "$" else None for cell in (old, new)]
    kind, unit = "amount" if any(units) else "number", units[0] and units[1]
    difference = None
    if was is not None and now is not None and units[0] == units[1]:
        difference = EXACT.subtract(now, was)
    label = row_label(after, edit.new_start)
    return FigureChange(index, kind, old, new, was, now, None, None, difference, unit, label)


def _groups(
    before: str, after: str, edits: list[tuple[int, Region]], scan: Scan
) -> Iterator[tuple[list[_Found], list[_Found]]]:
    """Both sides' figures, for each run of edits that share a figure."""
    olds: list[_Found] = []
    news: list[_Found] = []
    for index, edit in edits:
        old, new = scan.touched_by(edit)
        if (olds or news) and not (_overlaps(olds, old) or _overlaps(news, new)):
            yield olds, news
            olds, news = [], []
        for found, figures, text in ((olds, old, before), (news, new, after)):
            for figure in figures:
                if not found or figure.start >= found[-1].figure.end:
                    found.append(_Found(index, collapse(text[figure.start : figure.end]), figure))
    yield olds, news


def _overlaps(found: list[_Found], figures: list[Figure]) -> bool:
    return bool(found and figures) and figures[0].start < found[-1].figure.end


def _paired(olds: list[_Found], news: list[_Found]) -> list[tuple[_Found | None, _Found | None]]:
    """Pairs in order where the counts agree, else kind by kind; the rest have one side."""
    if len(olds) != len(news):
        olds, news = _without_shared(olds, news), _without_shared(news, olds)
    if len(olds) == len(news):
        return [(old, new) for old, new in zip(olds, news, strict=True) if old.text != new.text]
    pairs: list[tuple[_Found | None, _Found | None]] = []
    for kind in dict.fromkeys(found.figure.kind for found in olds + news):
        old_ones = [found for found in olds if found.figure.kind == kind]
        new_ones = [found for found in news if found.figure.kind == kind]
        if len(old_ones) == len(new_ones):
            pairs += zip(old_ones, new_ones, strict=True)
        else:
            pairs += [(found, None) for found in old_ones if not found.figure.weak]
            pairs += [(None, found) for found in new_ones if not found.figure.weak]
    return sorted(pairs, key=lambda pair: min(found.edit for found in pair if found))


def _without_shared(own: list[_Found], other: list[_Found]) -> list[_Found]:
    unclaimed: dict[str, int] = {}
    for found in other:
        unclaimed[found.text] = unclaimed.get(found.text, 0) + 1
    kept = []
    for found in own:
        if unclaimed.get(found.text):
            unclaimed[found.text] -= 1
        else:
            kept.append(found)
    return kept


def _change(before: str, after: str, old: _Found | None, new: _Found | None) -> FigureChange:
    if old is None or new is None:
        only = old or new
        assert only is not None
        start, _, kind, value, unit, day, _ = only.figure
        if old:
            sides = (only.text, None, value, None, day, None)
            return FigureChange(only.edit, kind, *sides, None, unit, row_label(before, start))
        label = row_label(after, start)
        return FigureChange(
            only.edit, kind, None, only.text, None, value, None, day, None, unit, label
        )
    was, now = old.figure, new.figure
    unit = now.unit if was.unit == now.unit else None
    difference = None
    if was.day and now.day:
        difference, unit = Decimal((now.day - was.day).days), "days"
    elif was.value is not None and now.value is not None and was.unit == now.unit:
        difference = EXACT.subtract(now.value, was.value)
    return FigureChange(
        min(old.edit, new.edit),
        was.kind if now.kind == "number" else now.kind,
        old.text,
        new.text,
        was.value,
        now.value,
        was.day,
        now.day,
        difference,
        unit,
        row_label(after, now.start),
    )
