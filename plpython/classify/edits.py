"""The categories and figures of what a comparison marked."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.changes import FigureChange
from ..model.regions import Region
from ..model.versions import Excerpt
from ..work import Work
from .categories import edit_categories
from .figures import changed_figures
from .whole_passages import passage_category


def classify_edits(
    old: Excerpt, new: Excerpt, edits: Sequence[Region], work: Work
) -> tuple[list[str], list[FigureChange]]:
    """Each edit's category, and the figures that changed. Edits are spans of the excerpts."""
    categories = edit_categories(old.text, new.text, work.each(edits, 30))
    return categories, changed_figures(old.text, new.text, edits, categories)


def classify_passage(kind: str, passage: Excerpt, work: Work) -> tuple[str, list[FigureChange]]:
    """The category and figures of a passage that is added or removed whole."""
    return passage_category(passage.text), []
