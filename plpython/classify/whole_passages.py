"""The category and figures of a passage that has no counterpart."""

from __future__ import annotations

from ..grammar.cells import is_value
from ..grammar.contents import LONGEST_ENTRY, is_contents_line
from ..grammar.duties import states_rule
from ..model.changes import FigureChange
from ..model.structure import CONTENTS
from ..model.versions import Excerpt
from ..work import Work
from .presentation import content_of, printed
from .punctuation import without_marks


def classify_passage(kind: str, passage: Excerpt, work: Work) -> tuple[str, list[FigureChange]]:
    text = content_of(passage).strip()
    if not passage.text.strip():
        return "spacing", []
    if not text[:1].isalnum() and not any(map(str.isalnum, text)):
        if not printed(text, 0, len(text)):
            return "contents" if passage.blocks.at(CONTENTS, passage.start) else "layout", []
        if not without_marks(text):
            return "punctuation", []
    if len(text) <= LONGEST_ENTRY and text[-1] not in ".;:," and _is_contents(text):
        return "contents", []
    from .figure_pairs import passage_figures  # Late, because few short diffs need it.

    is_lone_value = is_value(text) and not text.endswith(".")
    figures = passage_figures(kind, text, work)
    if is_lone_value or any(figure.kind in ("amount", "percentage") for figure in figures):
        return "figure", figures
    return "obligation" if states_rule(text) else "wording", figures


def _is_contents(text: str) -> bool:
    """One entry, perhaps wrapped, or several."""
    lines = text.splitlines()
    return is_contents_line(lines[-1]) and (
        len(lines) <= 2 or all(is_contents_line(line) for line in lines if line.strip())
    )
