"""Tells a replacement from a removal that an unrelated insertion happens to follow."""

from __future__ import annotations

from collections.abc import Iterable

from ...grammar.duties import FORCES
from ...grammar.vocabulary import FIGURE_WORDS
from ...model.regions import Region
from ...text.raw import DIGITS
from ...text.tokens import bare_words

# People call a phrase the replacement of another only if both have fewer words than this.
CLAUSE_WORDS = 7
_TELLING = FIGURE_WORDS | FORCES.keys()


def parted_rewrites(before: str, after: str, edits: Iterable[Region]) -> list[Region]:
    """The same marks, with each clause that gives way to another as two edits."""
    parted: list[Region] = []
    for edit in edits:
        a, b, c, d = edit
        if a < b and c < d and _is_rewrite(before[a:b], after[c:d]):
            parted += Region(a, b, c, c), Region(b, b, c, d)
        else:
            parted.append(edit)
    return parted


def _is_rewrite(old: str, new: str) -> bool:
    if max(len(old.split()), len(new.split())) < CLAUSE_WORDS:
        return False
    if _letters(old) == _letters(new):  # Only capitals, spaces or punctuation differ.
        return False
    # A figure or a duty is set against its successor, so those stay in one edit.
    return not (_is_telling(old) and _is_telling(new))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_telling(text: str) -> bool:
    return not (DIGITS.isdisjoint(text) and _TELLING.isdisjoint(bare_words(text)))
