"""Compares what is outside the words."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.changes import Change
from ..model.events import MarkupChange
from ..model.versions import Version
from ..work import Work


def compare_markup(
    before: Version, after: Version, changes: Sequence[Change], work: Work
) -> list[MarkupChange] | None:
    return None
