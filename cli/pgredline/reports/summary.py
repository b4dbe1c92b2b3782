"""What every format leads with, and what it folds."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from pgredline.engine.classify.categories import CATEGORIES
from pgredline.reports.model import KINDS, Change, Report
from pgredline.reports.typesetting import one_line

MINOR_CATEGORIES = ("renumbering", "spacing", "contents")
REPEATED = "repeated"
FOLDS = (REPEATED, *MINOR_CATEGORIES)
# An edit that is made more often than this is shown once, with its count.
MOST_REPEATS_SHOWN = 3


class Notice(NamedTuple):
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}"


def notices(report: Report) -> list[Notice]:
    """Whatever limits how far the report can be relied on, the gravest first."""
    pair, found = report.pair, []
    if not report.compared:
        reason = f" ({pair.reason})" if pair.reason else ""
        text = f"the comparison's status is {pair.status}{reason}. The versions may differ."
        found.append(("NOT COMPARED", text))
    elif pair.degraded:
        found.append(("DEGRADED", f"{pair.reason}. No change is missing."))
    for version in (report.before, report.after):
        if version.withdrawn_reason is not None:
            found.append(("WITHDRAWN", f"{version.name}: {version.withdrawn_reason}"))
        warnings = (version.warnings or "").splitlines()
        found += [("WARNING", f"{version.name}: {warning}") for warning in warnings]
    found += [("ATTENTION", text) for text in report.attention]
    if report.selection and report.compared:
        shown = f"{len(report.changes):,} of {plural(pair.change_count or 0, 'change')}"
        found.append(("FILTERED", f"only the {shown} with {report.selection}."))
    return [Notice(heading, one_line(text)) for heading, text in found]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


class Summary:
    def __init__(self, report: Report) -> None:
        changes = report.changes
        self._report = report
        self.notices = notices(report)
        self.kinds = _count(KINDS, [change.kind for change in changes])
        self.categories = _count(CATEGORIES, [change.category for change in changes])
        self.reviews = _count(("flagged", "accepted"), [change.review_status for change in changes])
        self.occurrences = Counter(edit.words for change in changes for edit in change.edits)
        self.folds = self._folds()  # by change id
        self.folded = _count(FOLDS, list(self.folds.values()))

    @property
    def headline(self) -> str:
        if not self._report.compared:
            return "Not compared"
        if not self._report.changes:
            return (
                "No change matches the filter" if self._report.pair.change_count else "No changes"
            )
        return f"{plural(len(self._report.changes), 'change')}: {listed(self.kinds)}"

    def tallies(self) -> list[tuple[str, str]]:
        counts = {"By category": self.categories, "Reviewed": self.reviews}
        return [(name, listed(found)) for name, found in counts.items() if found]

    def recurring(self, change: Change) -> list[tuple[str, str, int]]:
        """A change's edits that are made too often to be shown each time."""
        if REPEATED in self._report.unfolded or change.change_id in self.folds:
            return []
        return [
            (*words, self.occurrences[words])
            for words in dict.fromkeys(edit.words for edit in change.edits)
            if any(words) and self.occurrences[words] > MOST_REPEATS_SHOWN
        ]

    def _folds(self) -> dict[str, str]:
        folds, closed = {}, set(FOLDS).difference(self._report.unfolded)
        shown: set[tuple[str, str]] = set()
        for change in self._report.changes:
            made = {edit.words for edit in change.edits}
            if change.category in closed and _may_fold(change):
                folds[change.change_id] = change.category
            elif REPEATED in closed and made and made <= shown and _may_fold(change):
                folds[change.change_id] = REPEATED
            else:
                shown |= {words for words in made if self.occurrences[words] > MOST_REPEATS_SHOWN}
        return folds


def _may_fold(change: Change) -> bool:
    is_flagged = change.review_status == "flagged"
    return not (is_flagged or change.kind == "moved" or change.category == "furniture")


def _count(names: tuple[str, ...], values: list[str]) -> dict[str, int]:
    counts = Counter(values)
    return {name: counts[name] for name in names if counts[name]}


def review_of(change: Change) -> str:
    """Such as "flagged by analyst on 2031-02-03: check the date"; empty if there is none."""
    if not change.reviewed_at or (change.review_status == "unreviewed" and not change.review_note):
        return ""
    verb = "noted" if change.review_status == "unreviewed" else change.review_status
    note = f": {change.review_note}" if change.review_note else ""
    return one_line(f"{verb} by {change.reviewed_by} on {change.reviewed_at:%Y-%m-%d}{note}")
