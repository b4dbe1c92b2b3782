"""Arranges a pair for the page: paragraphs and tables, and which of them are collapsed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from pgredline.reports.columns import Column, columns_of
from pgredline.reports.flow import Block, Changed, Unchanged
from pgredline.reports.grid_model import Grid, Row
from pgredline.reports.grids import Grids
from pgredline.reports.model import Report
from pgredline.reports.wording import listed, plural

# The browser lays out a chunk only when it comes near the screen.
_CHUNK_RUNS = 40
_TABLE_PART_RUNS = 60
_ROWS_ALWAYS_SHOWN = 30  # A table of this size reads best whole.
_LONGEST_SHOWN, _KEPT = 900, 260
_LEFT_OUT = "left out"


class Entry(NamedTuple):
    """A paragraph, or some rows of a table."""

    block: Block
    rows: list[Row]
    fold: str | None  # Why a change is not shown. It is `_LEFT_OUT` if it failed the filter.

    @property
    def is_open(self) -> bool:
        return isinstance(self.block, Changed) and not self.fold

    @property
    def is_left_out(self) -> bool:
        return self.fold == _LEFT_OUT


class Run(NamedTuple):
    items: Sequence[Entry | Table]
    label: str = ""  # what a collapsed run holds; empty for one that is shown


class Table(NamedTuple):
    grid: Grid
    columns: list[Column]
    runs: list[Run]
    is_open: bool
    is_first_part: bool


_Item = TypeVar("_Item", Entry, Entry | Table)


class Arranger:
    def __init__(self, report: Report, folds: Mapping[str, str]) -> None:
        self._grids = Grids(report)
        self._folds = dict.fromkeys((c.change_id for c in report.all_changes), _LEFT_OUT) | {
            change.change_id: folds.get(change.change_id, "") for change in report.changes
        }

    def chunks(self, blocks: Sequence[Block]) -> Iterator[list[Run]]:
        items: list[Entry | Table] = []
        blocks = [b for b in blocks if isinstance(b, Changed) or not self._grids.is_rule(b)]
        for grid, group in groupby(map(self._entry, blocks), lambda e: e.rows and e.rows[0].grid):
            entries = list(group)
            items += _table(grid, entries) if grid else entries
        chunk: list[Run] = []
        for run in _runs(items, "paragraph"):
            chunk.append(run)
            last = run.items[-1]
            if len(chunk) == _CHUNK_RUNS or (isinstance(last, Table) and not run.label):
                yield chunk
                chunk = []
        if chunk:
            yield chunk

    def _entry(self, block: Block) -> Entry:
        if isinstance(block, Unchanged):
            return Entry(block, self._grids.unchanged(block), None)
        rows_of = self._grids.departed if block.role == "origin" else self._grids.changed
        rows, fold = rows_of(block.change), self._folds[block.change.change_id]
        if fold == "layout" and rows and rows[0].grid.added and not rows[0].is_header:
            fold = "values in a new column"
        return Entry(block, rows, fold)


def _table(grid: Grid, entries: list[Entry]) -> Iterator[Table]:
    """In parts, each under the header. An unchanged header row is there already."""
    columns = columns_of([row for entry in entries for row in entry.rows])
    if grid.columns:
        entries = [e for e in entries if isinstance(e.block, Changed) or not e.rows[0].is_header]
    is_open = any(entry.is_open for entry in entries)
    runs = list(_runs(entries, "row", shows_text=len(entries) <= _ROWS_ALWAYS_SHOWN or not is_open))
    size = _TABLE_PART_RUNS if is_open else len(runs) + 1
    for start in range(0, len(runs) or 1, size):
        yield Table(grid, columns, runs[start : start + size], is_open, not start)


def _runs(items: Sequence[_Item], noun: str, *, shows_text: bool = False) -> Iterator[Run]:
    """Each change that is not folded, with one unchanged neighbour on either side."""
    is_open = [item.is_open for item in items]

    def is_shown(index: int) -> bool:
        item = items[index]
        is_text = isinstance(item, Entry) and isinstance(item.block, Unchanged)
        is_beside_one = shows_text or any(is_open[max(index - 1, 0) : index + 2])
        return is_open[index] or (is_text and is_beside_one)

    for shown, indexes in groupby(range(len(items)), is_shown):
        run = [items[index] for index in indexes]
        first = run[0]
        if shown or (len(run) == 1 and isinstance(first, Entry) and not first.fold):
            yield from (Run([item]) for item in run)
        else:
            yield Run(run, _label(run, noun))


def _label(items: Sequence[Entry | Table], noun: str) -> str:
    unchanged: Counter[str] = Counter()
    folded: dict[str, str] = {}  # A move may have both its ends here.
    for item in items:
        folds = _folds_in(item)
        folded |= folds
        unchanged["table" if isinstance(item, Table) else noun] += not folds
    reasons = Counter(folded.values())
    left_out = reasons.pop(_LEFT_OUT, 0)
    labels = [plural(count, f"unchanged {name}") for name, count in unchanged.items() if count]
    if reasons:
        why = listed(reasons) if len(reasons) > 1 else "".join(reasons)
        labels.append(f"{plural(reasons.total(), 'folded change')} ({why})")
    if left_out:
        labels.append(f"{plural(left_out, 'change')} left out by the filter")
    return ", ".join(labels)


def _folds_in(item: Entry | Table) -> dict[str, str]:
    if isinstance(item, Table):
        entries = (entry for run in item.runs for entry in run.items)
        return {name: fold for entry in entries for name, fold in _folds_in(entry).items()}
    block = item.block
    return {block.change.change_id: item.fold} if item.fold and isinstance(block, Changed) else {}


def elided(text: str) -> tuple[str, str, str]:
    """Long unchanged text within a change: its start, the middle to collapse, and its end."""
    if len(text) <= _LONGEST_SHOWN:
        return text, "", ""
    start = max(text.rfind(" ", 0, _KEPT), _KEPT // 2)
    end = max(text.find(" ", len(text) - _KEPT), len(text) - _KEPT)
    return text[:start], text[start:end], text[end:]
