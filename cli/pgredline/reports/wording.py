"""Counts and places, in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from pgredline.readers.runs import ON
from pgredline.reports.model import Change, Figure, MarkupChange, Report
from pgredline.reports.typesetting import REMEMBERED, one_line, shorten

_SIGNS = ("", "$", "€", "£", "¥")
_MOST_RANGES = 12
_LONGEST_VALUE = 400
_MILLION = 1_000_000


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def page_ranges(pages: Iterable[int]) -> str:
    """Such as "pp. 1–4, 9"."""
    numbers = sorted(set(pages))
    runs = [list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0][1]}–{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs]
    more = sum(map(len, runs[_MOST_RANGES:]))
    text = ", ".join(ranges[:_MOST_RANGES]) + (f" and {more:,} more" if more else "")
    return f"{'pp.' if numbers[1:] else 'p.'} {text}"


def place_of(report: Report, change: Change) -> str:
    """Where the words changed, which may be a page after the start of their paragraph."""
    if change.pages:
        place = "old " * (change.after_start is None) + page_ranges(change.pages)
    elif change.kind == "modified" and change.edits:
        first, last = change.edits[0], change.edits[-1]
        place = report.cite(first)
        if last.after_page != first.after_page:
            place += f" to {report.cite(last)}"
    else:
        place = report.cite(change)
    note = f"note {one_line(change.note_label)}" if change.note_label else ""
    return ", ".join(filter(None, (note, place)))


def origin_of(report: Report, change: Change) -> str:
    """Such as "from 3. Billing, old p. 4"; empty for anything but a move."""
    if change.kind != "moved":
        return ""
    page = report.before.cite(change.before_page, change.before_line)
    parts = report.origins.get(change.change_id), page and f"old {page}"
    return f"from {', '.join(filter(None, parts))}" if any(parts) else ""


def difference_of(figure: Figure, column: str) -> str:
    """Such as "+$0.0077, +6.5%". A unit that its column's label gives is not repeated."""
    if not figure.difference:
        return ""
    # Outside a table, a bare number is as often a year or a name as a quantity.
    percent = figure.percent if figure.kind == "amount" or figure.row_label else None
    return _difference(str(figure.difference), figure.kind, one_line(figure.unit), percent, column)


@lru_cache(REMEMBERED)
def _difference(digits: str, kind: str, unit: str, percent: Decimal | None, column: str) -> str:
    """It takes digits because the numbers 1.0 and 1.00 are equal, but read differently."""
    difference = Decimal(digits)
    signed = f"{difference:+,f}"
    if kind == "percentage":
        return f"{signed} points"
    if abs(difference) < _MILLION**3 and not difference % _MILLION:
        signed = f"{(difference / _MILLION).normalize():+,f} million"
    if unit not in _SIGNS and unit in column:
        unit = ""
    amount = signed[0] + unit + signed[1:] if unit in _SIGNS else f"{signed} {unit}"
    if percent is None:
        return amount
    return f"{amount}, {percent:+,.{1 if abs(percent) >= 0.1 else 2}f}%"


def markup_in_words(change: MarkupChange) -> str:
    """Such as "bold on “due date” was added"."""
    subject = change.attribute + (f" on “{change.text}”" if change.text else "")
    old, new = (shorten(v or "", _LONGEST_VALUE) for v in (change.old_value, change.new_value))
    if old and new:
        event = f"went from {old} to {new}"
    else:
        value = "" if ON in (old, new) else f" ({old or new})"
        event = f"was {'removed' if old else 'added'}{value}"
    return f"{subject} {event}" + f", in {change.occurrences:,} places" * (change.occurrences > 1)


def review_of(change: Change) -> str:
    """Such as "flagged by analyst on 2031-02-03: check the date"; empty if there is none."""
    if not change.reviewed_at or (change.review_status == "unreviewed" and not change.review_note):
        return ""
    verb = "noted" if change.review_status == "unreviewed" else change.review_status
    note = f": {change.review_note}" if change.review_note else ""
    return one_line(f"{verb} by {change.reviewed_by} on {change.reviewed_at:%Y-%m-%d}{note}")
