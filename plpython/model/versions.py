"""A version as the comparison sees it: its cut, and a way to fetch its text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from .outline import Outline
from .structure import Blocks, Markup

# Raised to the release's ENGINE_VERSION when the same text and structure can be cut differently.
CUT_RULES = 2


class Cut(NamedTuple):
    """What the structure stage derives from a version, without its text."""

    passage_ids: Sequence[int]
    value_ids: Sequence[int]  # equal for passages that read alike
    starts: Sequence[int]  # one per passage, then the body's length
    page_starts: Sequence[int]  # of the second page and later
    outline: Outline
    blocks: Blocks  # the reader's and the inferred ones

    def passage_at(self, offset: int) -> int:
        """The index of the passage that holds an offset."""
        return bisect_right(self.starts, offset) - 1

    def section_headed_at(self, offset: int) -> int:
        """The section whose heading is the passage at an offset, or -1."""
        section, start = self.outline.heading_at(offset), self.starts[self.passage_at(offset)]
        return section if section >= 0 and self.outline.starts[section] == start else -1


# Raw text with its separator, and the furniture within it as flat (start, end, rule) triples.
Passage = tuple[str, Sequence[int]]


class Version(NamedTuple):
    cut: Cut
    fetch: Callable[[Collection[int]], Mapping[int, Passage]]  # by passage id
    markup: Sequence[Markup] | None = None
    reader: str | None = None  # such as pdf or docx


class Excerpt(NamedTuple):
    """Some text of a version with its furniture blanked, and what is known about its place."""

    text: str
    start: int
    blocks: Blocks
