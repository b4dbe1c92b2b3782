"""Tells a replacement from a removal that an unrelated insertion happens to follow."""

from __future__ import annotations

from collections.abc import Iterable

from ...classify.punctuation import is_same_wording
from ...grammar.duties import FORCES
from ...grammar.vocabulary import FIGURE_WORDS
from ...model.regions import Region
from ...text.raw import DIGITS
from ...text.tokens import bare_words

# People call a phrase the replacement of another only if both have fewer words than this.
CLAUSE_WORDS = 7
# Two words that begin with this many equal letters are taken for one. Shorter words say little.
STEM = 4
_TELLING = FIGURE_WORDS | FORCES.keys()


def parted_rewrites(before: str, after: str, edits: Iterable[Region]) -> list[Region]:
    """The same marks, with each clause that gives way to an unrelated one as two edits."""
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
    if is_same_wording(old, new) or not _stems(old).isdisjoint(_stems(new)):
        return False
    # A figure or a duty is set against its successor, so those stay in one edit.
    return not (_is_telling(old) and _is_telling(new))


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in bare_words(text) if len(word) >= STEM and word[0].isalpha()}


def _is_telling(text: str) -> bool:
    return not (DIGITS.isdisjoint(text) and _TELLING.isdisjoint(bare_words(text)))
