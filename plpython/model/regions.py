"""A stretch of each of two sequences."""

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
