"""Compares tables by their columns, rows and cells."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change
from ...model.events import TableChange
from ...model.regions import Region
from ..pairing.links import Link, Pairing
from .rows import pair_rows


class _Events(list[TableChange]):
    def __call__(self, changes: Sequence[Change]) -> list[TableChange]:
        return self


class Tables:
    """The tables of one pair."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.events = _Events()

    def pair(self, gaps: Sequence[Region]) -> list[Region]:
        """Links rows, before any other rule, and returns the gaps with any that it adds."""
        pair_rows(self._pairing, gaps)
        return list(gaps)

    def settle(self, gaps: Sequence[Region]) -> None:
        """Undoes the links that other rules made between unrelated rows."""

    def owns(self, link: Link) -> bool:
        return False

    def labelled(self, change: Change) -> Change:
        return change

    def linked(self, link: Link, kind: str) -> Change | None:
        """The change of a modified or moved link. None leaves it to be described as prose."""
        return None

    def lone(self, index: int, kind: str) -> Change | None:
        """The change of an added or removed passage. None leaves it to be described as prose."""
        return None
