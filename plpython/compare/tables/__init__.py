"""Compares tables by their columns, rows and cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...model.changes import Change
from ...model.events import TableChange
from ...model.regions import Region
from ...model.structure import TABLE
from ..pairing.links import Link, Pairing

if TYPE_CHECKING:
    from .comparison import TableComparison


class Tables:
    """The tables of one pair. Most pairs have none, and then nothing more is imported."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._comparison: TableComparison | None = None

    def pair(self, gaps: Sequence[Region]) -> list[Region]:
        """Links rows, before any other rule, and returns the gaps with any that it adds."""
        if not any(
            side.cut.blocks.of(TABLE) for side in (self._pairing.before, self._pairing.after)
        ):
            return list(gaps)
        from .comparison import TableComparison

        self._comparison = TableComparison(self._pairing, gaps)
        return self._comparison.gaps

    def settle(self, gaps: Sequence[Region]) -> None:
        """Undoes the links that other rules made between unrelated rows."""
        if self._comparison:
            self._comparison.settle()

    def owns(self, link: Link) -> bool:
        return link.a_first in self._pairing.settled

    def linked(self, link: Link, kind: str) -> Change | None:
        """The change of a modified or moved link. None leaves it to be described as prose."""
        return self._comparison.linked(link, kind) if self._comparison else None

    def lone(self, index: int, kind: str) -> Change | None:
        """The change of an added or removed passage. None leaves it to be described as prose."""
        return self._comparison.lone(index, kind) if self._comparison else None

    def labelled(self, change: Change) -> Change:
        """A change that was described as prose, with what its table tells about it."""
        return self._comparison.labelled(change) if self._comparison else change

    def events(self, changes: Sequence[Change]) -> list[TableChange]:
        """Known once every link has been described."""
        return self._comparison.events() if self._comparison else []
