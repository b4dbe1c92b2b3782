"""The "and" or "or" before a list's last item, which shifts whenever an item comes or goes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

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


class ListJoins:
    """A section's joins are taken together, because a move may leave its list's far behind."""

    def __init__(self, changes: Sequence[Change], work: Work) -> None:
        self.told: set[int] = set()  # The changes whose last edit is no finding of its own.
        self.findings: list[Finding] = []
        sections: dict[str | None, list[tuple[int, str, str]]] = defaultdict(list)
        for index, change in enumerate(work.each(changes, 2)):
            old, new = old_text(change), new_text(change)
            if old.endswith(_JOINS) or new.endswith(_JOINS):
                was, now = _last_join(old), _last_join(new)
                if bool(was) != bool(now):
                    sections[change.section].append((index, was, now))
        for shifts in sections.values():
            self._take(changes, shifts)

    def _take(self, changes: Sequence[Change], shifts: list[tuple[int, str, str]]) -> None:
        gone = list({was for _, was, _ in shifts if was})
        come = list({now for _, _, now in shifts if now})
        edited = [index for index, _, _ in shifts if _edits_join_alone(changes[index])]
        if not (edited and len(gone) == 1 == len(come)):
            return
        self.told.update(edited)
        if gone != come:
            reason, indexes = f"“{gone[0]}” became “{come[0]}”", [shift[0] for shift in shifts]
            quote = gone[0], come[0]
            self.findings.append(
                Finding("wording", findings.OPPOSITE, reason, indexes, quote=quote)
            )


def _last_join(text: str) -> str:
    found = _LAST_JOIN().search(text[-_REACH:])
    return found[1] if found else ""


def _edits_join_alone(change: Change) -> bool:
    edits = change.edits[-1:]
    return any(without_marks(edit.removed + edit.inserted) in _JOINS for edit in edits)
