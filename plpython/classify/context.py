"""Categories that only the rest of the pair can settle."""

from __future__ import annotations

from ..model.changes import Change
from ..model.versions import Version
from ..work import Work


def in_context(changes: list[Change], before: Version, after: Version, work: Work) -> list[Change]:
    return changes
