"""A candidate for the key changes, and the weights that rank them."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change, Edit, FigureChange
from ...model.events import TableChange

# What each kind of finding weighs before its size, share or use is added.
LONE_EDIT = 100
REVERSED_RULE = 88
SHEET_REVISION = 84
PERIOD = DEADLINE = COLUMN = 70
TABLE_SHAPE = OPPOSITE = 68
PERCENTAGE = 62
MONEY = DEFINITION = 56
PROVISION = RULE = 54
QUANTITY = 44
QUALIFIER = 42
REFERENCE = RETITLING = EXPECTED = 40
ORDER = 34
DATE = 26
MOVE = 24
WORDING = 20
RUNNING_LINE = 10
STAMP = 5
TRIVIAL = 0


class Finding:
    """Its words are those of its first place. They are quoted only if it ranks."""

    event: TableChange | None = None  # An event has no changes of its own.
    table: str | None = None
    occurrences = 1

    def __init__(
        self,
        topic: str,
        weight: float,
        reason: str,
        indexes: list[int],
        edit: Edit | None = None,
        figure: FigureChange | None = None,
        quote: tuple[str, str] | None = None,
    ) -> None:
        self.topic, self.weight, self.reason = topic, weight, reason
        self.indexes, self.edit, self.figure, self.quote = indexes, edit, figure, quote

    def page(self, changes: Sequence[Change]) -> int:
        if self.event:
            return self.event.after_page or self.event.before_page or 1
        return page_of(changes[self.indexes[0]])


def page_of(change: Change) -> int:
    return change.after_page or change.before_page or 1


def page_ranges(pages: list[int]) -> str:
    """Such as "pages 3–7, 12"."""
    runs: list[list[int]] = []
    for page in sorted(set(pages)):
        if runs and page == runs[-1][-1] + 1:
            runs[-1][1:] = [page]
        else:
            runs.append([page])
    listed = ", ".join("–".join(map(str, run)) for run in runs)
    return f"page {listed}" if listed.isdigit() else f"pages {listed}"
