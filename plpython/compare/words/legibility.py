"""Reshapes a shortest list of edits into the one a person would mark. Regions count tokens."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.regions import Region
from ...text.tokens import Tokens
from ...work import Work
from .parting import parts

LONGEST_SLIDE = 40
# A match is stray if it is this small and the edits on both sides of it are larger.
STRAY_TOKENS = 3
STRAY_CHARACTERS = 6
# The longer its words, the less likely is chance: it takes this many edited tokens for each letter.
EDITED_PER_LETTER = 2

_STOPS = {
    **dict.fromkeys(".!?。！？", 4),
    **dict.fromkeys(";:；：", 3),
    **dict.fromkeys(",，、", 1),
}


def tidy(a: Tokens, b: Tokens, regions: Iterable[Region], work: Work) -> list[Region]:
    found = list(regions)
    tidied: list[Region] = []
    for index, region in enumerate(found, 1):
        work.spend(3)
        if not region.olds or not region.news:
            start = tidied[-1].old_end if tidied else 0
            end = found[index].old_start if index < len(found) else len(a.keys)
            room = region.old_start - start, end - region.old_end
            own, span = (a, region.olds) if region.olds else (b, region.news)
            shift = _best_shift(own, span.start, span.stop, *room, bool(tidied))
            region = Region(*(at + shift for at in region))
        while tidied and _is_one_edit(a, b, tidied[-1], region):
            region = tidied.pop().through(region)
        tidied.append(region)
    return [part for region in _with_compounds(a, b, tidied) for part in parts(a, b, region)]


def _best_shift(
    tokens: Tokens, first: int, last: int, room_left: int, room_right: int, follows_edit: bool
) -> int:
    """An insertion that begins like the text after it could stand in several places."""
    keys = tokens.keys
    left = right = 0
    while left < min(room_left, LONGEST_SLIDE) and keys[first - left - 1] == keys[last - left - 1]:
        left += 1
    while right < min(room_right, LONGEST_SLIDE) and keys[first + right] == keys[last + right]:
        right += 1
    if follows_edit and left == room_left:
        return -left
    if not left and not right:
        return 0
    return max(
        range(right, -left - 1, -1),
        key=lambda shift: _boundary(tokens, first + shift) + _boundary(tokens, last + shift),
    )


def _boundary(tokens: Tokens, at: int) -> int:
    """How natural a place is for an edit to start or end."""
    if at in (0, len(tokens.keys)):
        return 6
    is_spaced = tokens.ends[at - 1] < tokens.starts[at]
    stop = _STOPS.get(tokens.keys[at - 1], 0)
    if tokens.keys[at - 1] == "." and not tokens.keys[at][0].isalpha():
        stop = 0  # It ends an abbreviation.
    return stop + 2 * is_spaced


def _with_compounds(a: Tokens, b: Tokens, regions: list[Region]) -> list[Region]:
    """A hyphen, or half of a compound, that comes or goes is marked with the rest of its word."""
    widened: list[Region] = []
    for region in regions:
        i, i_end, j, j_end = region
        if i == i_end or j == j_end:
            own, first, last = (a, i, i_end) if i < i_end else (b, j, j_end)
            left = min(i, j) > 0 and _is_inner_hyphen(own, first)
            right = i_end < len(a.keys) and j_end < len(b.keys) and _is_inner_hyphen(own, last - 1)
            region = Region(i - left, i_end + right, j - left, j_end + right)
        if widened and widened[-1].old_end > region.old_start:
            region = widened.pop().through(region)
        widened.append(region)
    return widened


def _is_inner_hyphen(tokens: Tokens, at: int) -> bool:
    """Between two words, where a mark on the hyphen alone would be overlooked."""
    keys, starts, ends = tokens
    return (
        keys[at] == "-"
        and 0 < at < len(keys) - 1
        and (ends[at - 1], ends[at]) == (starts[at], starts[at + 1])
        and (keys[at - 1] + keys[at + 1]).isalpha()
    )


def _is_one_edit(a: Tokens, b: Tokens, left: Region, right: Region) -> bool:
    count = right.old_start - left.old_end
    if count <= 0:
        return True
    if count > STRAY_TOKENS:
        return False
    old, new = a.keys[left.old_start : right.old_end], b.keys[left.new_start : right.new_end]
    if len(old) == 2 and old == new[::-1] and "".join(old).isalpha():  # Two words swapped.
        return True
    if count == 1 and _is_inner_hyphen(a, left.old_end) and _is_inner_hyphen(b, left.new_end):
        return True  # Two compounds that share nothing else.
    sizes = [max(len(region.olds), len(region.news)) for region in (left, right)]
    kept = "".join(a.keys[left.old_end : right.old_start])
    if min(sizes) <= count or sum(sizes) < EDITED_PER_LETTER * len(kept):
        return False
    is_rewrite = right.old_end - left.old_start > count and right.new_end - left.new_start > count
    is_figure = any(map(str.isdigit, kept))  # It always stays in sight.
    return is_rewrite and not is_figure and len(kept) <= STRAY_CHARACTERS
