"""Finds the items whose lists an item can be in. No outline records that."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from ..grammar.labels import head_of
from ..model.versions import Version
from ..text.normalize import mask
from ..work import Work

MOST_PASSAGES_BACK = 200

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class ParentItems:
    def __init__(self, version: Version, work: Work) -> None:
        self._cut, self._fetch, self._work = version.cut, version.fetch, work
        self._names: dict[int, dict[str, set[str]]] = {}  # by passage id, with what follows each

    def of(self, offset: int) -> set[str]:
        """Going back through its section, a parent's label comes before that of the next one."""
        parents, passed = set[str](), set[str]()
        for names in self._going_back(offset):
            parents.update(name for name in names if passed.isdisjoint(names[name]))
            passed.update(names)
        return parents

    def clause_of(self, offset: int) -> str | None:
        """The nearest number such as 4.2 above it. A clause without a caption is no section."""
        listed = takewhile(bool, self._going_back(offset))  # Other text opens a list of its own.
        return next((name for names in listed for name in names if "." in name), None)

    def _going_back(self, offset: int) -> Iterator[dict[str, set[str]]]:
        cut = self._cut
        heading, index = cut.outline.heading_at(offset), cut.passage_at(offset) + 1
        first = cut.passage_at(cut.outline.starts[heading]) if heading >= 0 else 0
        ids = cut.passage_ids[max(first, index - MOST_PASSAGES_BACK) : index]
        unread = self._fetch(set(ids).difference(self._names))
        for passage_id, passage in self._work.each(unread.items(), 8):
            self._names[passage_id] = {name: _following(name) for name in _names(mask(*passage))}
        return map(self._names.__getitem__, self._work.each(ids[::-1]))


def _names(text: str) -> list[str]:
    """Those of the labels that a passage opens with."""
    names, end = list[str](), 0
    while (head := head_of(text, end)) and head.end > end:
        names += head.names
        end = head.end
    return names


def _following(name: str) -> set[str]:
    """The label after one, in each sequence that it can belong to."""
    if name.isdecimal():
        return {str(int(name) + 1)}
    found = {chr(ord(name[0]) + 1) * len(name)} if len(set(name)) == 1 else set()
    if name.lower() in _ROMAN[:-1]:
        numeral = _ROMAN[_ROMAN.index(name.lower()) + 1]
        found.add(numeral if name.islower() else numeral.upper())
    return found
