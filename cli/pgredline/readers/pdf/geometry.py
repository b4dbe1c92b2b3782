"""Positions on a page, in points: x runs along the text and y down the page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

# Two pieces of text share a line if their baselines differ by less than this, in font sizes.
SAME_LINE = 0.5
LARGER = 1.15  # type this many times the size of other type is visibly larger
SMALLER = 0.95
MARGIN = 0.1  # the share of the page's height, at each end, where heads and feet stand
_ASCENT, _DESCENT = 0.85, 0.25  # in font sizes
FIGURE = re.compile(r"[($€£+−–-]*\s*\d[\d.,]*\s*[)%¢]*|[$€£]?\s*[—–-]")
CLOSED = re.compile(r"(?:[.:;?!。]|; (?:and|or))[\"'”’)\]⁰¹²³⁴-⁹]*$")  # ends a sentence

# The direction of writing, as a unit vector in PDF space, for each quarter turn.
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Box = tuple[float, float, float, float]  # in PDF space: left, bottom, right, top
Style = tuple[tuple[str, object], ...]  # attributes and their values


class Area(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def widened(self, by: float) -> Area:
        return Area(self.left - by, self.right + by, self.top, self.bottom)

    def in_pdf_space(self, turn: int) -> Box:
        (x0, y0), (x1, y1) = (
            turned(self.left, self.top, turn),
            turned(self.right, self.bottom, turn),
        )
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def holds(self, word: Word) -> bool:
        return (
            self.top < word.baseline - word.size / 3 < self.bottom
            and self.left < word.middle < self.right
        )


@dataclass(frozen=True)
class Frame:
    """The page turned so that most of its text is upright."""

    turn: int
    box: Box

    def point(self, x: float, y: float) -> tuple[float, float]:
        return turned(x, y, self.turn)

    def area(self, box: Box) -> Area:
        (x0, y0), (x1, y1) = self.point(*box[:2]), self.point(*box[2:])
        return Area(min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1))

    def depth(self, y: float) -> float:
        """From 0 at the top of the page to 1 at the bottom."""
        page = self._page
        return (y - page.top) / max(page.bottom - page.top, 1)

    @cached_property
    def _page(self) -> Area:
        return self.area(self.box)


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # in the page's drawing instructions
    turn: int | None = 0  # None for diagonal text
    spaced: bool = True  # the file has a real space before it
    style: Style = ()
    deleted: bool = False  # It takes up its place on the page, but is not written.

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def area(self) -> Area:
        top, bottom = self.baseline - _ASCENT * self.size, self.baseline + _DESCENT * self.size
        return Area(self.left, self.right, top, bottom)


@dataclass(slots=True)
class Span:
    """Words drawn one after another along a line, or a whole row of a table."""

    words: list[Word]
    cells: Sequence[list[Word]] = ()
    table: object = None  # equal for the rows of one table

    @classmethod
    def row(cls, cells: Sequence[list[Word]], table: object) -> Span:
        words = [word for cell in cells for word in cell]
        extent = Word(
            text=words[0].text,
            left=min(word.left for word in words),
            right=max(word.right for word in words),
            baseline=min(word.baseline for word in words),
            size=words[0].size,
            order=min(word.order for word in words),
        )
        return cls([extent], cells, table)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def order(self) -> int:
        return self.words[0].order

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])


@dataclass(slots=True)
class Line:
    """Its spans are empty only if it has nothing but a number."""

    spans: list[Span]
    baseline: float
    size: float
    number: str = ""  # printed in the margin

    @property
    def words(self) -> list[Word]:
        spans = self.spans
        return spans[0].words if len(spans) == 1 else [w for span in spans for w in span.words]

    @property
    def first(self) -> Word:
        return self.spans[0].words[0]

    @property
    def last(self) -> Word:
        return self.spans[-1].words[-1]

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    @property
    def is_row(self) -> bool:
        return bool(self.spans and self.spans[0].cells)


class Rule(NamedTuple):
    """A straight line from `start` to `end` along one axis, at `position` on the other."""

    horizontal: bool
    position: float
    start: float
    end: float
    white: bool = False


def turned(x: float, y: float, turn: int) -> tuple[float, float]:
    """From PDF space to the frame of a direction of writing, and also back."""
    dx, dy = DIRECTIONS[turn]
    return x * dx + y * dy, x * dy - y * dx
