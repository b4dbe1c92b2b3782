"""Finds the common ends of two texts, and where they can be cut off between tokens."""

from __future__ import annotations

from ...text.normalize import HYPHENS
from ...text.raw import LONGEST_GAP, look_back

_JOINING = frozenset(f" \t\r\n\f{HYPHENS}")


def common_head(before: str, after: str, most: int) -> int:
    least = 0
    while least < most:
        middle = (least + most + 1) >> 1
        if after.startswith(before[least:middle], least):
            least = middle
        else:
            most = middle - 1
    return least


def common_tail(before: str, after: str, most: int) -> int:
    least, a_end, b_end = 0, len(before), len(after)
    while least < most:
        middle = (least + most + 1) >> 1
        if after.startswith(before[a_end - middle : a_end - least], b_end - middle):
            least = middle
        else:
            most = middle - 1
    return least


def cut_before(text: str, limit: int) -> int:
    """A place at or before `limit` that is inside no token, even one hyphenated over a line end."""
    space = text.rfind(" ", 0, limit)
    while space > 0 and text[space - 1] in _JOINING:
        lead = look_back(text, space, LONGEST_GAP)
        if (word := lead.rstrip()) and word[-1] not in HYPHENS:
            break
        space = text.rfind(" ", 0, space - len(lead) + len(word))
    return space + 1


def cut_after(before: str, after: str, tail: int) -> int:
    """The same for the end: how much of a common suffix can be left out."""
    shift = len(after) - len(before)
    space = before.find(" ", len(before) - tail)
    while space >= 0 and (before[space - 1] in _JOINING or after[space + shift - 1] in _JOINING):
        space = before.find(" ", space + 1)
    return len(before) - space if space >= 0 else 0
