"""Finds items that joined another list. Under another lead-in, the same words bind differently."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..grammar.labels import ROMAN, Head
from ..model.changes import Change
from ..text.raw import lazy
from ..work import Work
from .renumbering import relabelled

_SERIES = {
    "clause": lazy(r"\d+(?:\.\d+)+"),
    "digit": lazy(r"\d+[A-Za-z]*"),
    "letter": lazy(r"(?!ii)([a-z])\1?"),
    "capital": lazy(r"(?!II)([A-Z])\1?"),
    "doubled": lazy(r"([A-Za-z])\1"),
    "roman": lazy(ROMAN),
}
_FIRSTS = ("1", "a", "A", "i", "I")


def changed_levels(changes: Sequence[Change], work: Work) -> Iterator[tuple[int, list[int]]]:
    """A list that takes another kind of label from its first item on is only renumbered."""
    restyled = set[object]()
    for index, change in enumerate(work.each(changes)):
        edit = change.edits[0] if change.edits and change.kind == "modified" else None
        if not edit or edit.category != "renumbering" or "(" not in edit.removed + edit.inserted:
            continue
        work.spend(10)
        if edit.removed and edit.inserted and (heads := relabelled(change, edit)):
            was, now = map(_series, heads)
            steps = {(old, new) for old in was for new in now}
            old_is_first, new_is_first = (h.names[-1].rpartition(".")[2] in _FIRSTS for h in heads)
            if old_is_first and (new_is_first or was.isdisjoint(now)):
                restyled |= steps
            if steps and was.isdisjoint(now) and restyled.isdisjoint(steps):
                yield index, [0]


def _series(head: Head) -> set[str]:
    """Those that a label can belong to, as "(i)" does to two."""
    return {name for name, form in _SERIES.items() if form().fullmatch(head.names[-1])}
