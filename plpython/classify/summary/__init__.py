"""Decides, once for every report, what folds and what leads."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change
from ...model.events import TableChange
from ...model.summary import Summary
from ...model.versions import Version
from ...work import Work

_FOLDED_CATEGORIES = ("renumbering", "spacing", "contents", "layout", "ocr")


def summarize(
    changes: Sequence[Change],
    table_changes: Sequence[TableChange],
    before: Version,
    after: Version,
    work: Work,
) -> Summary:
    """Reads only what is stored, so that an upgrade can summarize an earlier release's pairs."""
    return Summary([c.category if c.category in _FOLDED_CATEGORIES else None for c in changes])
