"""Tesseract's hOCR output as words on the page."""

from __future__ import annotations

from statistics import fmean, median
from typing import NamedTuple
from xml.etree import ElementTree

from pgredline.readers.pdf.geometry import Area, Word

_SPAN = "{http://www.w3.org/1999/xhtml}span"
_SAME_SIZE = 0.25  # A line's size is estimated, and varies so much within one type.
_LONG_LINE = 4  # words; a shorter one does not show the page's slope


class Recognized(NamedTuple):
    words: list[Word]
    confidence: float  # from 0 to 100
    slope: float


def parse_hocr(output: bytes, page: Area, scale: float) -> Recognized:
    words: list[Word] = []
    confidences: list[float] = []
    slopes: list[float] = []
    for line in ElementTree.fromstring(output).iter(_SPAN):
        facts = _facts(line)
        if "x_size" not in facts:
            continue
        line_left, _, _, line_bottom = facts["bbox"]
        slope, rise = facts.get("baseline", (0, 0))
        size = max(facts["x_size"][0] / scale, 1)
        slopes += [slope] if len(line) >= _LONG_LINE else []
        for element in line:
            own = _facts(element)
            left, top, right, bottom = own["bbox"]
            if text := _without_rules("".join(element.itertext()), (bottom - top) / scale / size):
                y = line_bottom + rise + slope * ((left + right) / 2 - line_left)
                x0, x1 = page.left + left / scale, page.left + right / scale
                words.append(Word(text, x0, x1, page.top + y / scale, size, 0))
                confidences.append(own["x_wconf"][0])
    usual = median([word.size for word in words] or [0])
    for word in words:
        if abs(word.size - usual) < _SAME_SIZE * usual:
            word.size = usual
    return Recognized(words, fmean(confidences or [0]), median(slopes or [0]))


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    entries = (entry.split() for entry in element.get("title", "").split(";"))
    return {name: list(map(float, values)) for name, *values in filter(None, entries)}


def _without_rules(text: str, height: float) -> str:
    """A table's rule is read as a bar. So is the word I, which is no taller than its line."""
    text = text.strip()
    return "I" if text == "|" and height < 0.85 else text.strip("|")
