"""Shapes that change what the words beside or beneath them say: ticks, and boxes that cover."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import inf
from operator import attrgetter

from pgredline.readers import runs
from pgredline.readers.pdf.drawing import Drawing
from pgredline.readers.pdf.fonts import HIDDEN
from pgredline.readers.pdf.geometry import Area, Word

_TICK_REACH = 3  # in font sizes
# With more, the page is a chart or a map.
_MOST_TICKS, _MOST_COVERS = 200, 2000
_DEEPEST_BASELINE = 6  # points below a box, for a word that it covers
_BASELINE = attrgetter("baseline")
_TICKED = (runs.VALUE, "a tick or cross is drawn beside it")


def mark_ticked(words: Sequence[Word], ticks: Sequence[Area]) -> None:
    """A tick belongs to the nearest word on its line, and at a tie to the one after it."""

    def distance(word: Word, tick: Area) -> float:
        return max(word.left - tick.right, 2 * (tick.left - word.right))

    for tick in ticks if len(ticks) <= _MOST_TICKS else ():
        middle = (tick.top + tick.bottom) / 2
        level = [word for word in words if -word.size / 3 < word.baseline - middle < word.size]
        word = min(level, key=lambda word: distance(word, tick), default=None)
        if word and distance(word, tick) < _TICK_REACH * word.size and _TICKED not in word.style:
            word.style += (_TICKED,)


def mark_covered(pieces: Sequence[Word], drawing: Drawing, objects: Mapping[int, int]) -> None:
    """Text that an opaque box is painted over, as a careless redaction leaves it, is hidden."""
    if not 0 < len(drawing.covers) <= _MOST_COVERS:
        return
    by_height = sorted(pieces, key=_BASELINE)
    layers = [drawing.layers.get(objects[piece.order], inf) for piece in by_height]
    for cover, area in drawing.covers:
        first = bisect_left(by_height, area.top, key=_BASELINE)
        end = bisect_left(by_height, area.bottom + _DEEPEST_BASELINE, key=_BASELINE)
        for piece, layer in zip(by_height[first:end], layers[first:end], strict=True):
            if layer < cover and area.holds(piece) and HIDDEN not in piece.style:
                piece.style += (HIDDEN,)
