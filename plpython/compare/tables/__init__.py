"""Compares tables by their columns, rows and cells."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change
from ...model.events import TableChange
from ...model.regions import Region
from ..pairing.links import Link, Pairing
from .rows import pair_rows


class Tables:
    """The tables of one pair."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.events: list[TableChange] = []

    def pair(self, gaps: Sequence[Region]) -> None:
        """Links rows, after exact moves and before any other rule."""
        pair_rows(self._pairing, gaps)

    def linked(self, link: Link, kind: str) -> Change | None:
        """The change of a modified or moved link. None leaves it to be described as prose."""
        return None

    def lone(self, index: int, kind: str) -> Change | None:
        """The change of an added or removed passage. None leaves it to be described as prose."""
        return None
