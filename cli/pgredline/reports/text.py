"""The redline as lines of styled text, for a terminal, a pipe or a file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pgredline.reports.grid_model import Row
from pgredline.reports.grids import Grids
from pgredline.reports.marking import Marker, trimmed
from pgredline.reports.model import Change, Report
from pgredline.reports.opening import continuation, opening
from pgredline.reports.summary import Summary
from pgredline.reports.text_lines import Line, plain
from pgredline.reports.text_tables import Entry, table_lines
from pgredline.reports.typesetting import one_line, shorten
from pgredline.reports.wording import listed, origin_of, place_of, plural, review_of

_SECTIONS_LISTED = 20
_ROWS_UNDER_A_HEADER = 40


class TextOptions(NamedTuple):
    stat: bool = False
    brief: bool = False
    context: int = 60
    width: int = 240  # of a table


def render_text(report: Report, options: TextOptions) -> bytes:
    found = (f"{' ' * line.indent}{plain(line.spans)}".rstrip() for line in lines(report, options))
    return "\n".join([*found, ""]).encode()


def lines(report: Report, options: TextOptions) -> Iterator[Line]:
    summary = Summary(report)
    yield from opening(report, summary, as_memo=options.brief)
    if options.brief:
        return
    if options.stat:
        yield from _sections(report)
        return
    yield from _redline(report, summary, options)
    yield from continuation(report)
    if summary.folds:
        folded = f"{plural(len(summary.folds), 'change')} folded: {listed(summary.folded)}."
        yield from (Line(), Line([("heading", f"{folded} --all shows them.")]))


def _sections(report: Report) -> Iterator[Line]:
    counts = Counter(change.section for change in report.changes)
    if not any(counts):
        return
    busiest = dict(counts.most_common(_SECTIONS_LISTED))
    share = f" (the {len(busiest)} most changed of {len(counts):,})" * (len(busiest) < len(counts))
    yield Line()
    yield Line([("heading", f"By section{share}")])
    for section, count in counts.items():
        if section in busiest:
            yield Line([("same", f"{count:>6,}  {one_line(section) or '(no section)'}")], 2)


def _redline(report: Report, summary: Summary, options: TextOptions) -> Iterator[Line]:
    grids, section = Grids(report), None
    shown = ((c, grids.changed(c)) for c in report.changes if c.change_id not in summary.folds)
    for (path, grid), group in groupby(shown, lambda s: (s[0].section, s[1] and s[1][0].grid)):
        run = list(group)
        if path != section and any(change.category != "furniture" for change, _ in run):
            section = path
            yield from (Line(), Line([("section", f"== {one_line(path) or '(no section)'}")]))
        if grid:
            yield from _table(report, summary, run, options)
            continue
        for change, _ in run:
            facts = f"{change.kind}, {change.category}", *_facts(report, change)
            yield Line()
            yield Line([("label", change.change_id), ("quiet", "  " + "  ".join(facts))])
            yield Line(trimmed(Marker(report, change).pieces(), options.context), 4)
            yield from _notes(summary, change)


def _table(
    report: Report, summary: Summary, run: Sequence[tuple[Change, list[Row]]], options: TextOptions
) -> Iterator[Line]:
    entries = []
    for change, rows in run:
        kind = [] if change.kind == "modified" else [change.kind]
        facts, notes = "  ".join([*kind, *_facts(report, change)]), list(_notes(summary, change))
        entries.append(Entry(change.change_id, facts, rows[0], notes))
        entries += [Entry("", "", row, ()) for row in rows[1:]]
    for start in range(0, len(entries), _ROWS_UNDER_A_HEADER):
        yield Line()
        yield from table_lines(entries[start : start + _ROWS_UNDER_A_HEADER], options.width)


def _facts(report: Report, change: Change) -> Iterator[str]:
    confidence = "low confidence" if change.low_confidence else ""
    return filter(None, (place_of(report, change), origin_of(report, change), confidence))


def _notes(summary: Summary, change: Change) -> Iterator[Line]:
    for old, new, count in summary.recurring(change):
        edit = [("del", shorten(old, 40)), ("ins", shorten(new, 40))]
        yield Line([("quiet", f"{count:,} times in all: "), *edit], 4)
    if review := review_of(change):
        yield Line([("notice" if change.review_status == "flagged" else "label", review)], 4)
