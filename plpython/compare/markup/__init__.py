"""Compares what is outside the words: styles on unchanged text, and objects such as links."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...model.changes import Change
    from ...model.events import MarkupChange
    from ...model.versions import Version
    from ...work import Work


def compare_markup(
    before: Version, after: Version, changes: Sequence[Change], work: Work
) -> list[MarkupChange] | None:
    """None unless one reader gave markup for both: two formats never describe it alike."""
    if before.markup is None or after.markup is None or before.reader != after.reader:
        return None
    if not before.markup and not after.markup:
        return []
    from .rows import markup_changes  # Plain text, which has no markup, does not compile it.

    return markup_changes(before, after, changes, work)
