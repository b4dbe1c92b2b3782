"""Tells whether an item is in the list that another item opens. No outline records that."""

from __future__ import annotations

from bisect import bisect_right

from ..grammar.labels import head_of
from ..model.versions import Version
from ..text.normalize import mask
from ..work import Work

MOST_PASSAGES_BACK = 200

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


def stands_under(version: Version, offset: int, parent: str, work: Work) -> bool:
    """Going back through its section, the parent's label must come before the next one's."""
    cut, following = version.cut, _following(parent)
    heading, index = cut.outline.heading_at(offset), bisect_right(cut.starts, offset)
    first = bisect_right(cut.starts, cut.outline.starts[heading]) - 1 if heading >= 0 else 0
    ids = cut.passage_ids[max(first, index - MOST_PASSAGES_BACK) : index]
    passages = version.fetch(set(ids))
    for passage_id in work.each(ids[::-1], 8):
        text, names, end = mask(*passages[passage_id]), list[str](), 0
        while (head := head_of(text, end)) and head.end > end:
            names += head.names
            end = head.end
        if parent in names or not following.isdisjoint(names):
            return parent in names
    return False


def _following(name: str) -> set[str]:
    """The label after one, in each sequence that it can belong to."""
    if name.isdecimal():
        return {str(int(name) + 1)}
    found = {chr(ord(name[0]) + 1) * len(name)} if len(set(name)) == 1 else set()
    if name.lower() in _ROMAN[:-1]:
        numeral = _ROMAN[_ROMAN.index(name.lower()) + 1]
        found.add(numeral if name.islower() else numeral.upper())
    return found
