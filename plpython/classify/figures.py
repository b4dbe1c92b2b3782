"""The figures that a change alters, each with its old and new value."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.changes import FigureChange
from ..model.regions import Region


def changed_figures(
    before: str, after: str, edits: Sequence[Region], categories: Sequence[str]
) -> list[FigureChange]:
    """One row per figure, however many edits fall within it."""
    if "figure" not in categories:
        return []
    # Reading figures is half of this package, and a new backend compiles what it imports.
    from .figure_pairs import figure_pairs

    touching = [(i, edits[i]) for i, category in enumerate(categories) if category == "figure"]
    return figure_pairs(before, after, touching)
