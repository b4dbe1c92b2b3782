"""Reshapes a shortest list of edits into the one a lawyer would mark. Regions count tokens."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.regions import Region
from ...text.tokens import Tokens
from ...work import Work

LONGEST_SLIDE = 40
# A match is stray if it is this small and the edits on both sides of it are much larger.
STRAY_TOKENS = 3
STRAY_CHARACTERS = 10
REWRITE_TOKENS = 3

_STOPS = {
    **dict.fromkeys(".!?。！？", 4),
    **dict.fromkeys(";:；：|", 3),
    **dict.fromkeys(",，、)", 1),
}
_OPENINGS = frozenset("([")


def tidy(a: Tokens, b: Tokens, regions: Iterable[Region], work: Work) -> list[Region]:
    found = list(regions)
    tidied: list[Region] = []
    for index, region in enumerate(found, 1):
        work.spend(3)
        if region.old_start == region.old_end or region.new_start == region.new_end:
            room_left = region.old_start - (tidied[-1].old_end if tidied else 0)
            room_right = (
                found[index].old_start if index < len(found) else len(a.keys)
            ) - region.old_end
            own, first, last = (
                (b, *region[2:]) if region.old_start == region.old_end else (a, *region[:2])
            )
            shift = _best_shift(own, first, last, room_left, room_right, bool(tidied))
            region = Region(
                region.old_start + shift,
                region.old_end + shift,
                region.new_start + shift,
                region.new_end + shift,
            )
        while tidied and _is_one_edit(a, tidied[-1], region):
            previous = tidied.pop()
            region = Region(previous.old_start, region.old_end, previous.new_start, region.new_end)
        tidied.append(region)
    return tidied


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
    return _STOPS.get(tokens.keys[at - 1], 0) + (tokens.keys[at] in _OPENINGS) + is_spaced


def _is_one_edit(a: Tokens, left: Region, right: Region) -> bool:
    count = right.old_start - left.old_end
    if not count:
        return True
    if count > STRAY_TOKENS:
        return False
    sizes = [
        max(region.old_end - region.old_start, region.new_end - region.new_start)
        for region in (left, right)
    ]
    if min(sizes) < REWRITE_TOKENS or sum(sizes) < 2 * REWRITE_TOKENS * count:
        return False
    kept = "".join(a.keys[left.old_end : right.old_start])
    is_rewrite = right.old_end - left.old_start > count and right.new_end - left.new_start > count
    # Cell separators and figures always stay in sight.
    is_plain = "|" not in kept and not any(map(str.isdigit, kept))
    return is_rewrite and is_plain and len(kept) <= STRAY_CHARACTERS
