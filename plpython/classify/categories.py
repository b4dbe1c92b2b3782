"""Sorts edits and whole passages by how much an analyst should care."""

from collections.abc import Iterable, Sequence

from ..grammar.references import is_name_or_reference, may_be_label
from ..grammar.vocabulary import FIGURE_CHARACTERS, FIGURE_WORDS
from ..model.regions import Region
from ..text.normalize import compose
from ..text.raw import DIGITS, lazy
from .cell_figures import replaces_cell
from .contents import changes_page_number
from .obligations import (
    OBLIGATION_WORDS,
    changes_cjk_obligation,
    changes_obligation,
)
from .punctuation import (
    marks_change_number,
    respacing_changes_number,
    without_marks,
    without_spaces,
)
from .renumbering import is_cjk_renumbering, is_renumbering
from .whole_passages import passage_category

__all__ = ["CATEGORIES", "change_category", "edit_categories", "passage_category"]

# Most important first.
CATEGORIES = (
    "figure",
    "obligation",
    "reference",
    "wording",
    "renumbering",
    "punctuation",
    "spacing",
    "contents",
    "furniture",
    "layout",
    "ocr",
)
_RANKS = {category: rank for rank, category in enumerate(CATEGORIES)}

_ROMAN_LETTERS = "ivxl"
_TELLING_WORDS = FIGURE_WORDS | OBLIGATION_WORDS
_WORD = lazy(r"[a-zà-ÿ]++")
_CJK = lazy(r"[^\x00-\u303f]")
_PLAIN_NUMBER = lazy(r"[-−]?[$€£]?\d[\d.,]*+%?")


def edit_categories(before: str, after: str, edits: Iterable[Region]) -> list[str]:
    """The category of each edit; offsets are into `before` and `after`."""
    return [_edit_category(before, after, edit) for edit in edits]


def change_category(categories: Sequence[str]) -> str:
    """The most important one. A change without edits, such as a move, is `wording`."""
    if len(categories) == 1:
        return categories[0]
    return min(categories, key=_RANKS.__getitem__, default="wording")


def _edit_category(before: str, after: str, edit: Region) -> str:
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    if replaces_cell(before, after, edit) and (category := _cell_category(before, after, edit)):
        return category
    both = f"{old} {new}".lower()
    both = both if both.isascii() else compose(both)
    words = both.split()
    letters = "".join(words)
    # Most edits swap ordinary words, or one number for another.
    if letters.isalpha():
        if (
            (letters.isascii() or not _CJK().search(letters))
            and _TELLING_WORDS.isdisjoint(words)
            and (len(letters.strip(_ROMAN_LETTERS)) > 4 or _are_short_words(words))
        ):
            return "spacing" if without_spaces(old) == without_spaces(new) else "wording"
    elif (
        _PLAIN_NUMBER().fullmatch(old)
        and _PLAIN_NUMBER().fullmatch(new)
        and _digits_differ(old, new)
        and not may_be_label(after, edit.new_start)
        and not is_name_or_reference(after, edit.new_start)
    ):
        return "contents" if changes_page_number(before, after, edit) else "figure"
    return _examined_category(before, after, edit, both)


def _cell_category(before: str, after: str, edit: Region) -> str | None:
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    old, new = old.replace(" ", ""), new.replace(" ", "")
    if old == new:
        return "spacing"
    if after[edit.new_start - 2] != "|" and changes_page_number(before, after, edit):
        return "contents"
    if _digits_differ(old, new):
        return "figure"
    from .figure_pairs import cell_values  # Late, as in `changed_figures`.

    was, now = cell_values(before, after, old, new)
    return None if was is not None and was == now else "figure"


def _digits_differ(old: str, new: str) -> bool:
    """Otherwise the two may be spellings of one value, as 1,200 and 1200.00 are."""
    return old.replace(",", "").replace(".", "").strip("0") != (
        new.replace(",", "").replace(".", "").strip("0")
    )


def _are_short_words(words: list[str]) -> bool:
    """Not a label, a Roman numeral or the letters of "$5M"."""
    return all(len(set(word)) > 1 and word.strip(_ROMAN_LETTERS) for word in words)


def _examined_category(before: str, after: str, edit: Region, both: str) -> str:
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    has_digits = not DIGITS.isdisjoint(both)
    has_cjk = not both.isascii() and _CJK().search(both) is not None
    words = _WORD().findall(both)
    obliges = (not OBLIGATION_WORDS.isdisjoint(words) or "t" in words) and changes_obligation(
        before, after, edit
    )

    if obliges and OBLIGATION_WORDS.issuperset(both.split()):
        return "obligation"
    if without_spaces(old) == without_spaces(new):
        if respacing_changes_number(before, after, edit):
            return "figure"
        return "obligation" if obliges else "spacing"
    if changes_page_number(before, after, edit):
        return "contents"
    if is_renumbering(before, after, edit) and not obliges:
        return "renumbering"
    if (has_cjk or has_digits) and not after.isascii() and is_cjk_renumbering(before, after, edit):
        return "renumbering"
    if without_marks(old) == without_marks(new):
        if marks_change_number(before, after, edit) and not _keeps_values(before, after, edit):
            return "figure"
        return "obligation" if obliges else "punctuation"
    if "|" in both and _moves_figure(before, after, edit):
        return "figure"
    may_be_figure = (
        has_digits
        or not FIGURE_WORDS.isdisjoint(words)
        or not FIGURE_CHARACTERS.isdisjoint(both)
        or (len(both) <= 5 and before[edit.old_start - 1 : edit.old_start] in DIGITS)  # As in $5M.
    )
    if may_be_figure and _changes_figure(before, after, edit):
        return "figure"
    if obliges or (has_cjk and changes_cjk_obligation(before, after, edit)):
        return "obligation"
    return "wording"


def _changes_figure(before: str, after: str, edit: Region) -> bool:
    old, new = _meanings(before, after, edit)
    return old != new


def _keeps_values(before: str, after: str, edit: Region) -> bool:
    old, new = _meanings(before, after, edit)
    return bool(old) and old == new


def _meanings(before: str, after: str, edit: Region) -> tuple[list[object], list[object]]:
    from ..grammar.figures import scan_of  # Late, as in `changed_figures`.

    olds, news = scan_of(before, after).touched_by(edit)
    return [old.meaning(before) for old in olds], [new.meaning(after) for new in news]


def _moves_figure(before: str, after: str, edit: Region) -> bool:
    """Whether a cell separator came or went beside a number, which puts it in another column."""
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    same_cells = old.replace("|", " ").split() == new.replace("|", " ").split()
    if old.count("|") == new.count("|") and not same_cells:
        return False
    return not DIGITS.isdisjoint(after[max(0, edit.new_start - 4) : edit.new_end + 4])
