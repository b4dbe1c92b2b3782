"""Numbers that each go up or down by one, as in "4 and 5" to "3 and 4", change where they stand.

Aligned on the number that both sides have, they would read as one dropped and another added.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...grammar.labels import ITEM
from ...model.regions import Region
from ...text.raw import lazy

MOST_TOKENS = 16

_NUMBER = lazy(rf"\d{{1,3}}(?:\.\d{{1,3}})*|{ITEM}")


def with_numbers_in_place(
    old: Sequence[str], new: Sequence[str], regions: list[Region]
) -> list[Region]:
    result: list[Region] = []
    for region in regions:
        is_shifted = result and len(result[-1].olds) != len(result[-1].news)
        if is_shifted and (edits := _in_place(old, new, result[-1].through(region))):
            result[-1:] = edits
        else:
            result.append(region)
    return result


def _in_place(old: Sequence[str], new: Sequence[str], span: Region) -> list[Region]:
    """Empty unless only numbers differ."""
    if not len(span.olds) == len(span.news) <= MOST_TOKENS:
        return []
    places = [(i, j) for i, j in zip(span.olds, span.news, strict=True) if old[i] != new[j]]
    are_steps = all(_is_step(old[i], new[j]) for i, j in places)
    is_phrase = not all(_NUMBER().fullmatch(old[i]) for i in span.olds)  # and no column of values
    return [Region(i, i + 1, j, j + 1) for i, j in places] if are_steps and is_phrase else []


def _is_step(old: str, new: str) -> bool:
    if not (_NUMBER().fullmatch(old) and _NUMBER().fullmatch(new)):
        return False
    olds, news = old.strip("()").split("."), new.strip("()").split(".")
    return len(olds) == len(news) and all(
        abs(int(a) - int(b)) <= 1 if (a + b).isdecimal() else (a + b).isalpha()
        for a, b in zip(olds, news, strict=True)
    )
