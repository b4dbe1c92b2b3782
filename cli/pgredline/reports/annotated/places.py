"""Where a version's text is printed, found by reading its kept PDF again."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from pgredline.readers.model import ReadOptions, Source
from pgredline.readers.pdf import assemble
from pgredline.readers.pdf.attributes import Place
from pgredline.readers.pdf.geometry import Area
from pgredline.readers.pdf.scripts import RIGHT_TO_LEFT
from pgredline.reports.model import Version

_NARROW = ".,;:!'’()[]/-fijlrtI"
_WIDEST_SPACE = 1.0  # in heights of a line; a highlight does not bridge a table's columns


class Places:
    def __init__(self, version: Version) -> None:
        stored: dict[str, Any] = version.read_options or {}
        source = Source(version.file or b"", version.name, ReadOptions(allow_empty=True, **stored))
        assembly = assemble(source, locate_words=True)
        self._text = assembly.text
        # Another release or another Tesseract may have read it otherwise.
        self.is_stale = self._text != version.body
        self._words = [] if self.is_stale else sorted(assembly.places)
        self._starts = [start for start, _, _ in self._words]
        self._ends = [end for _, end, _ in self._words]

    def of(self, start: int, end: int, skips: Callable[[int, int], bool]) -> list[Place]:
        """One for each line that the text is on. `skips` is asked about each word."""
        found: list[Place] = []
        for index in range(bisect_right(self._ends, start), bisect_left(self._starts, end)):
            if skips(*self._words[index][:2]):
                continue
            place = self._part(index, start, end)
            if found and (line := _on_one_line(found[-1], place)):
                found[-1] = line
            else:
                found.append(place)
        return found

    def point(self, offset: int) -> Place | None:
        """Without width: after the word before it on its line, or else before the next word."""
        if not self._words:
            return None
        index = min(bisect_left(self._ends, offset), len(self._words) - 1)
        if index and offset < self._starts[index]:
            between = self._text[self._ends[index - 1] : offset]
            index -= not between.strip(" ")
        return self._part(index, offset, offset)

    def _part(self, index: int, start: int, end: int) -> Place:
        """Of a word, whose letters' widths are estimated."""
        first, last, place = self._words[index]
        left, right, top, bottom = place.area
        if RIGHT_TO_LEFT.search(self._text, first, last):
            left, right = right, left
        word = self._text[first:last]
        shares = (_width(word[: max(at - first, 0)]) / (_width(word) or 1) for at in (start, end))
        low, high = sorted(left + (right - left) * share for share in shares)
        return place._replace(area=Area(low, high, top, bottom))


def _width(text: str) -> float:
    return len(text) - sum(map(text.count, _NARROW)) / 2


def _on_one_line(one: Place, other: Place) -> Place | None:
    a, b = one.area, other.area
    height = a.bottom - a.top
    gap = max(b.left - a.right, a.left - b.right)
    if (
        one[:2] != other[:2]
        or abs(a.bottom - b.bottom) > height / 3
        or gap > _WIDEST_SPACE * height
    ):
        return None
    both = Area(
        min(a.left, b.left), max(a.right, b.right), min(a.top, b.top), max(a.bottom, b.bottom)
    )
    return one._replace(area=both)
