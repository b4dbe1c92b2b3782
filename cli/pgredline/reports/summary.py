"""The counts that every format leads with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pgredline.reports.model import OCR, REPEATED, Change, Report
from pgredline.reports.notices import is_difference_unexplained, notices
from pgredline.reports.request import Category, Kind
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import listed, plural


def headline(report: Report) -> str:
    if not report.compared:
        return "Not compared"
    events = [
        plural(len(found), noun)
        for noun, found in (
            ("markup change", report.markup_changes),
            ("table change", report.table_changes),
        )
        if found
    ]
    if report.changes:
        kinds = listed(_count(Kind, (change.kind for change in report.changes)))
        return "; ".join([f"{plural(len(report.changes), 'change')}: {kinds}", *events])
    if events:
        return " and ".join(events) + ("" if report.selection else "; the words are the same")
    if report.pair.change_count or report.pair.markup_change_count:
        return "No change matches the filter"
    return "No changes in what was compared" if is_difference_unexplained(report) else "No changes"


class Summary:
    def __init__(self, report: Report) -> None:
        changes = report.changes
        self._report = report
        self.headline = headline(report)
        self.notices = notices(report)
        self.kinds = _count(Kind, (change.kind for change in changes))
        self.categories = _count(Category, (change.category for change in changes))
        self.reviews = _count(("flagged", "accepted"), (change.review_status for change in changes))
        self.folds = {  # by change id
            change.change_id: change.fold
            for change in changes
            if change.fold
            and change.fold not in report.unfolded
            and change.review_status != "flagged"
        }
        self.folded = dict(Counter(self.folds.values()).most_common())

    def tallies(self) -> list[tuple[str, str]]:
        lines = {
            "By category": listed(self.categories),
            "Reviewed": listed(self.reviews),
            "OCR": " ".join(one_line(k.reason) for k in self._report.key_changes if k.topic == OCR),
        }
        return [(name, text) for name, text in lines.items() if text]

    def recurring(self, change: Change) -> list[tuple[str, str, int]]:
        """A change's edits that folded changes make again, each with its count."""
        if change.change_id in self.folds or not self._repeats:
            return []
        made = dict.fromkeys((edit.removed_words, edit.inserted_words) for edit in change.edits)
        return [
            (one_line(old), one_line(new), self._report.recurring[old, new])
            for old, new in made
            if (old, new) in self._repeats and (old, new) in self._report.recurring
        ]

    @cached_property
    def _repeats(self) -> set[tuple[str, str]]:
        changes = (c for c in self._report.changes if self.folds.get(c.change_id) == REPEATED)
        return {(edit.removed_words, edit.inserted_words) for c in changes for edit in c.edits}


def _count(names: Iterable[str], values: Iterable[str]) -> dict[str, int]:
    counts = Counter(values)
    return {str(name): counts[name] for name in names if counts[name]}
