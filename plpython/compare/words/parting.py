"""Parts an edit into those that a person would count apart. Regions count tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, product

from ...model.regions import Region
from ...text.tokens import Tokens
from .common_ends import common_head, common_tail

# Two forms of one word, as "use" and "uses" are, differ in at most this many last letters.
LONGEST_ENDING = 3
SHORTEST_STEM = 3
# Two spellings of one word differ in so few letters in a row, and keep so many.
MOST_MISSPELLED = 2
LEAST_RESPELLED = 5


def parts(a: Tokens, b: Tokens, region: Region) -> Iterator[Region]:
    """A word that only took another ending or spelling is an edit apart from those beside it."""
    i, i_end, j, j_end = region
    if i == i_end or j == j_end:
        yield from [region] if i < i_end or j < j_end else ()
    elif i_end - i == j_end - j:
        yield region
    elif "".join(a.keys[i:i_end]).replace("-", "") == "".join(b.keys[j:j_end]).replace("-", ""):
        yield region  # The same letters, spaced or hyphenated anew.
    elif kin := _kindred_words(a, b, region):
        x, y = kin
        yield from parts(a, b, _trimmed(a, b, Region(i, x, j, y)))
        yield Region(x, x + 1, y, y + 1)
        yield from parts(a, b, _trimmed(a, b, Region(x + 1, i_end, y + 1, j_end)))
    else:
        yield region


def _kindred_words(a: Tokens, b: Tokens, region: Region) -> tuple[int, int] | None:
    """Two forms of one word at the ends of an edit, or anywhere if one side has no other word."""
    olds, news = region.olds, region.news
    places: Iterable[tuple[int, int]] = (olds[-1], news[-1]), (olds[0], news[0])
    if 1 in (len(olds), len(news)):
        places = chain(places, product(olds, news))
    return next(((i, j) for i, j in places if _are_forms_of_one_word(a.keys[i], b.keys[j])), None)


def _trimmed(a: Tokens, b: Tokens, region: Region) -> Region:
    """Without the equal tokens at its ends, which an absorbed match can leave there."""
    i, i_end, j, j_end = region
    while i < i_end and j < j_end and a.keys[i] == b.keys[j]:
        i, j = i + 1, j + 1
    while i < i_end and j < j_end and a.keys[i_end - 1] == b.keys[j_end - 1]:
        i_end, j_end = i_end - 1, j_end - 1
    return Region(i, i_end, j, j_end)


def _are_forms_of_one_word(old: str, new: str) -> bool:
    if old == new or not (old + new).isalpha():
        return False
    shorter, longer = sorted((len(old), len(new)))
    stem = common_head(old, new, shorter)
    if stem >= max(SHORTEST_STEM, longer - LONGEST_ENDING):
        return True
    kept = stem + common_tail(old, new, shorter - stem)
    return stem > 0 and kept >= max(LEAST_RESPELLED, longer - MOST_MISSPELLED)
