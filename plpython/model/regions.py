"""A stretch of each of two sequences."""

from __future__ import annotations

from typing import NamedTuple


class Region(NamedTuple):
    """Counts passages in a gap, and tokens or characters in an edit. Either side may be empty."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int

    @property
    def olds(self) -> range:
        return range(self.old_start, self.old_end)

    @property
    def news(self) -> range:
        return range(self.new_start, self.new_end)

    def through(self, later: Region) -> Region:
        """From the start of this one to the end of a later one."""
        return Region(self.old_start, later.old_end, self.new_start, later.new_end)
