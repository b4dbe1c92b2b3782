"""Where each stretch of a Word file's text came from, for writing changes back into the file."""

from __future__ import annotations

from typing import NamedTuple, cast

from lxml.etree import _Element

from pgredline.readers.model import Extract
from pgredline.readers.office import Package
from pgredline.readers.spans import Placed


class Stretch(NamedTuple):
    """Text that an element gives character for character. Generated text has no element."""

    start: int
    end: int
    part: str | None = None
    element: _Element | None = None
    offset: int = 0  # in the element's text


class Extent(NamedTuple):
    start: int
    end: int
    part: str
    element: _Element


class Anchored(NamedTuple):
    """A header or footer that several sections show has its elements once for each of them."""

    extract: Extract
    package: Package
    stretches: list[Stretch]  # in order; together they cover the text
    paragraphs: list[Extent]  # without their automatic numbers


def anchor(extract: Extract, package: Package, placed: Placed) -> Anchored:
    part_of = {root: name for name, root in package.parts.items()}
    stretches: list[Stretch] = []
    paragraphs: list[Extent] = []
    opened: dict[_Element, int] = {}
    covered = 0
    for start, run in placed:
        element = cast(_Element, run.origin)
        part, start = part_of[element.getroottree().getroot()], min(start, len(extract.text))
        if run.text:
            if covered < start:
                stretches.append(Stretch(covered, start))
            covered = start + len(run.text)
            stretches.append(Stretch(start, covered, part, element, run.offset))
        elif element in opened:
            paragraphs.append(Extent(opened.pop(element), start, part, element))
        else:
            opened[element] = start
    if covered < len(extract.text):
        stretches.append(Stretch(covered, len(extract.text)))
    return Anchored(extract, package, stretches, paragraphs)
