"""The categories and figures of what a comparison marked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..grammar.divisions import DIVISIONS
from ..grammar.duties import FORCES, terms_in
from ..grammar.labels import LETTERS
from ..grammar.vocabulary import FIGURE_CHARACTERS, FIGURE_WORDS
from ..model.changes import FigureChange
from ..model.regions import Region
from ..model.versions import Excerpt
from ..text.normalize import compose
from ..text.raw import DIGITS, lazy
from ..work import Work
from .contents import changes_page_number
from .presentation import clause_numbers, contents_of, is_sign_or_tick, printed, replaces_bullet
from .punctuation import is_notch, respacing_changes_number, without_marks, without_spaces
from .whole_passages import classify_passage

if TYPE_CHECKING:
    from ..grammar.figures import Scan

__all__ = ["classify_edits", "classify_passage"]

# Enough to see the digits from the bracket at the far end of "(1,234 million)".
_NUMBER_REACH = 12
_NUMERALS = DIGITS | FIGURE_CHARACTERS
_OBLIGING = frozenset((*FORCES, "t"))  # The t is that of "can't".
_TELLING = _OBLIGING | FIGURE_WORDS | DIVISIONS.keys()
# An automatic label such as "Year 2:" or "2031:" says when its text applies.
_TELLS_TIME = lazy(r"(?i)\b(?:year|quarter|month|week|day|(?:19|20)\d\d(?!\.\d))\b")
_WORD = lazy(r"[a-zà-ÿ]++")
_LETTERS = lazy(rf"\b{LETTERS}\b|\(\w\w\)")


def classify_edits(
    old: Excerpt, new: Excerpt, edits: Sequence[Region], work: Work
) -> tuple[list[str], list[FigureChange]]:
    """Each edit's category, and the figures that changed. Edits are spans of the excerpts."""
    classifier = _Classifier(old, new)
    categories = [classifier.category(edit) for edit in work.each(edits, 30)]
    if "figure" not in categories:
        return categories, []
    from .figure_pairs import figure_pairs  # Late, as in `scan`.

    touching = [(i, edits[i]) for i, category in enumerate(categories) if category == "figure"]
    return categories, figure_pairs(classifier.scan, touching)


def _are_ordinary(text: str) -> bool:
    """Whether it has only words that no grammar knows, as most edits do."""
    words = text.split()
    is_plain = text.isascii() and "".join(words).isalpha() and _TELLING.isdisjoint(words)
    return is_plain and not _LETTERS().search(text)


class _Classifier:
    def __init__(self, old: Excerpt, new: Excerpt) -> None:
        self._old, self._new = old, new
        self._before, self._after = contents_of(old, new)

    @cached_property
    def scan(self) -> Scan:
        # Reading figures is half of the grammar, and a new backend compiles what it imports.
        from ..grammar.figures import Scan

        return Scan(self._before, self._after)

    def category(self, edit: Region) -> str:
        before, after = self._before, self._after
        old_start, old_end, new_start, new_end = edit
        old, new = before[old_start:old_end], after[new_start:new_end]
        both = compose(f"{old} {new}".lower())
        names_dollar = after.startswith("$", new_end) and not both.isspace()  # The US of "US$5".
        if not names_dollar and _are_ordinary(both) and without_spaces(old) != without_spaces(new):
            return "wording"
        if is_sign_or_tick(old, new, self._new, new_start) or is_notch(old, new, after, edit):
            return "wording"
        if printed(before, old_start, old_end) == printed(after, new_start, new_end):
            return self._presentation(edit)
        if replaces_bullet(before, after, edit):
            return "layout"
        words = _WORD().findall(both)
        has_numeral = names_dollar or not _NUMERALS.isdisjoint(both)
        may_oblige = not (both.isascii() and _OBLIGING.isdisjoint(words))
        obliges = may_oblige and self._changes_obligation(edit)
        if obliges and all(word in FORCES for word in both.split()):
            return "obligation"
        if without_spaces(old) == without_spaces(new):
            if has_numeral and respacing_changes_number(before, after, edit):
                return "figure"
            return "obligation" if obliges else "spacing"
        is_numbering = (
            has_numeral or _LETTERS().search(both) or not DIVISIONS.keys().isdisjoint(words)
        )
        if is_numbering and not obliges and (category := self._numbering(edit)):
            return category
        is_marks = without_marks(old) == without_marks(new)
        reach = _NUMBER_REACH if is_marks else 1  # The M of "$5M" stands beside its digits.
        beside = before[max(old_start - reach, 0) : old_end + reach]
        if has_numeral or not (FIGURE_WORDS.isdisjoint(words) and DIGITS.isdisjoint(beside)):
            olds, news = self.scan.touched_by(edit)
            if [f.meaning(before) for f in olds] != [f.meaning(after) for f in news]:
                return "figure"
        return "obligation" if obliges else "punctuation" if is_marks else "wording"

    def _presentation(self, edit: Region) -> str:
        old, new = self._old.text, self._new.text
        if old[edit.old_start : edit.old_end].split() == new[edit.new_start : edit.new_end].split():
            return "figure" if respacing_changes_number(old, new, edit) else "spacing"
        if labels := clause_numbers(self._old, self._new, edit):
            return "wording" if _TELLS_TIME().search(labels) else "renumbering"
        return "contents" if changes_page_number(old, new, edit) else "layout"

    def _numbering(self, edit: Region) -> str | None:
        """A reference, or a bare decimal, is shown until the pair proves it a renumbering."""
        from .renumbering import changes_note_mark, changes_reference, may_be_figure, relabelling

        texts = self._before, self._after
        if changes_page_number(*texts, edit):
            return "contents"
        if changes_note_mark(*texts, edit):
            return "renumbering"
        if heads := relabelling(*texts, edit):
            is_unsure = all(h and may_be_figure(h, t) for h, t in zip(heads, texts, strict=True))
            return None if is_unsure else "renumbering"
        return "reference" if changes_reference(*texts, edit) else None

    def _changes_obligation(self, edit: Region) -> bool:
        olds, news = terms_in(self._before, *edit[:2]), terms_in(self._after, *edit[2:])
        if olds == news:
            return False
        # Capitalized, "May" is the month unless it takes the place of another such word.
        edited = self._before[slice(*edit[:2])] + self._after[slice(*edit[2:])]
        return {word for word, _ in olds + news} != {"may"} or "may" in edited or "MAY" in edited
