"""Pairs each old figure with the new one that took its place."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ..grammar.cells import is_value
from ..grammar.conventions import Conventions
from ..grammar.figures import Scan, lone_figure
from ..grammar.numerals import EXACT
from ..grammar.quantities import Figure
from ..grammar.stated_figures import stated_figures
from ..model.changes import FigureChange
from ..model.regions import Region
from ..text.raw import collapse
from ..work import Work
from .noise import swaps_separators


class _Found(NamedTuple):
    edit: int
    text: str
    figure: Figure


def figure_pairs(scan: Scan, touching: list[tuple[int, Region]]) -> list[FigureChange]:
    """One row per figure, however many of the edits, each given with its index, fall within it."""
    return [
        figure_change(
            min(found.edit for found in (old, new) if found),
            old and (old.text, old.figure),
            new and (new.text, new.figure),
        )
        for olds, news in _groups(scan, touching)
        for old, new in _paired(olds, news)
    ]


def passage_figures(kind: str, text: str, work: Work) -> list[FigureChange]:
    """Those of a passage that is `added` or `removed` whole."""
    only = lone_figure(text, Conventions(text, "")) if is_value(text) else None
    figures = [only] if only else stated_figures(text, work)
    sides = [(collapse(text[figure.start : figure.end]), figure) for figure in figures]
    if kind == "added":
        return [figure_change(None, None, side) for side in sides]
    return [figure_change(None, side, None) for side in sides]


def _groups(
    scan: Scan, edits: list[tuple[int, Region]]
) -> Iterator[tuple[list[_Found], list[_Found]]]:
    """Both sides' figures, for each run of edits that share a figure."""
    olds: list[_Found] = []
    news: list[_Found] = []
    for index, edit in edits:
        old, new = scan.touched_by(edit)
        if (olds or news) and not (_overlaps(olds, old) or _overlaps(news, new)):
            yield olds, news
            olds, news = [], []
        for found, figures, text in ((olds, old, scan.before), (news, new, scan.after)):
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


def figure_change(
    edit: int | None, old: tuple[str, Figure] | None, new: tuple[str, Figure] | None
) -> FigureChange:
    """Each side is a figure with its text. One of them may be missing."""
    if old is None or new is None:
        only = old or new
        assert only is not None
        text, (_, _, kind, value, unit, day, _) = only
        if old:
            return FigureChange(edit, kind, text, None, value, None, day, None, None, unit)
        return FigureChange(edit, kind, None, text, None, value, None, day, None, unit)
    (old_text, was), (new_text, now) = old, new
    if None not in (was.value, now.value) and swaps_separators(old_text, new_text):
        # Whether 342,766 became a thousandth of itself or its comma was misread, nothing can tell.
        was, now = was._replace(value=None), now._replace(value=None)
    unit = now.unit if was.unit == now.unit else None
    difference = None
    if was.day and now.day:
        difference, unit = Decimal((now.day - was.day).days), "days"
    elif was.value is not None and now.value is not None and was.unit == now.unit:
        difference = EXACT.subtract(now.value, was.value)
    kind = was.kind if now.kind == "number" else now.kind
    return FigureChange(
        edit, kind, old_text, new_text, was.value, now.value, was.day, now.day, difference, unit
    )
