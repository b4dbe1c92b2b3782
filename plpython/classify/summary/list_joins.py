"""The "and" or "or" before a list's last item, which shifts whenever an item comes or goes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.changes import Change
from ...text.raw import lazy
from ...work import Work
from ..punctuation import without_marks
from ..quoting import new_text, old_text
from . import findings
from .findings import Finding

_JOINS = ("and", "or", "und", "oder", "et", "ou")
_LAST_JOIN = lazy(rf"[;,]\s++({'|'.join(_JOINS)})\Z")
_REACH = 16  # characters


class _Shift(NamedTuple):
    place: int  # of its change
    join: str
    is_new: bool


class ListJoins:
    """A join that leaves one item for the next is one event."""

    def __init__(self, changes: Sequence[Change], work: Work) -> None:
        self.told: set[int] = set()  # The changes whose last edit is no finding of its own.
        self.findings: list[Finding] = []
        waiting = None
        for shift in _shifts(changes, work):
            if waiting and _are_of_one_list(changes, waiting, shift):
                self._take(changes, *sorted((waiting, shift), key=lambda own: own.is_new))
                waiting = None
            else:
                waiting = shift

    def _take(self, changes: Sequence[Change], gone: _Shift, come: _Shift) -> None:
        indexes = sorted((gone.place, come.place))
        edited = [index for index in indexes if _edits_join_alone(changes[index])]
        self.told.update(edited)
        if edited and gone.join != come.join:
            reason, quote = f"“{gone.join}” became “{come.join}”", (gone.join, come.join)
            self.findings.append(
                Finding("wording", findings.OPPOSITE, reason, indexes, quote=quote)
            )


def _shifts(changes: Sequence[Change], work: Work) -> Iterator[_Shift]:
    for index, change in enumerate(work.each(changes, 2)):
        old, new = old_text(change), new_text(change)
        if old.endswith(_JOINS) or new.endswith(_JOINS):
            was, now = _last_join(old), _last_join(new)
            if bool(was) != bool(now):
                yield _Shift(index, was or now, bool(now))


def _are_of_one_list(changes: Sequence[Change], first: _Shift, second: _Shift) -> bool:
    """Their items are neighbours in one version, or one of them moved with the same join."""
    one, other = changes[first.place], changes[second.place]
    if first.is_new == second.is_new or one.section != other.section:
        return False
    edges = (one.before_end, other.before_start), (one.after_end, other.after_start)
    return any(end and start and 0 <= start - end <= _REACH for end, start in edges) or (
        "moved" in (one.kind, other.kind) and first.join == second.join
    )


def _last_join(text: str) -> str:
    found = _LAST_JOIN().search(text[-_REACH:])
    return found[1] if found else ""


def _edits_join_alone(change: Change) -> bool:
    edits = change.edits[-1:]
    return any(without_marks(edit.removed + edit.inserted) in _JOINS for edit in edits)
