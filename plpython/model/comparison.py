"""The whole result of comparing two versions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .changes import Change
from .events import MarkupChange, TableChange
from .summary import Summary

# Raised, once in a release, whenever the same two versions can give other changes.
ENGINE_VERSION = 2


class Comparison(NamedTuple):
    changes: list[Change]
    degraded: bool  # sound, but coarser than usual because a work budget ran out
    markup_changes: Sequence[MarkupChange] | None  # None if markup could not be compared
    table_changes: Sequence[TableChange]
    summary: Summary
