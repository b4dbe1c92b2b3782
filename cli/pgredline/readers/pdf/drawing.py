"""What a page shows besides text: straight lines and pictures."""

from __future__ import annotations

import ctypes
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pgredline.readers.pdf import bulk
from pgredline.readers.pdf.geometry import Area, Frame, Rule
from pgredline.readers.runs import digest

_TEXT = raw.FPDF_PAGEOBJ_TEXT
_SHORTEST_RULE = 2.0  # in points; enough to strike a comma
_THICKEST_RULE = 3.0
_STRAIGHT = 0.5
# A page with more strokes than this holds a map or a chart; reading them all would be slow.
_MOST_SEGMENTS = 30_000
_DEEPEST_FORM = 10

_TALLEST_STRIPE = 150  # in points

_Point = tuple[float, float]
_Shade = tuple[int, int, int, int]  # top, bottom, left, right


class Picture(NamedTuple):
    area: Area
    digest: str


@dataclass
class Drawing:
    rules: list[Rule] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    picture_share: float = 0  # of the page's area
    segments: int = 0  # of all its paths


def read_drawing(page: pdfium.PdfPage, frame: Frame) -> Drawing:
    drawing = Drawing()
    shades: set[_Shade] = set()
    left, bottom, right, top = frame.box
    objects = bulk.ask(bulk.PAGE_OBJECT, page.raw, range(raw.FPDFPage_CountObjects(page)))
    for kind, address, matrix in _graphics(objects, pdfium.PdfMatrix(), 0):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            covered = abs(matrix.a * matrix.d - matrix.b * matrix.c)
            drawing.picture_share += covered / max((right - left) * (top - bottom), 1)
            area = frame.area(matrix.on_rect(0, 0, 1, 1))
            if min(area.right - area.left, area.bottom - area.top) > _THICKEST_RULE:
                drawing.pictures.append(Picture(area, _digest(_pointer(address))))
            else:  # Some programs draw their lines as pictures.
                drawing.rules += _bars([area[::2], area[1::2]], _THICKEST_RULE, white=False)
        else:
            drawing.segments += bulk.segment_count(address)
            if drawing.segments < _MOST_SEGMENTS:
                drawing.rules.extend(_rules(address, matrix, frame, shades))
    walls = [rule for rule in drawing.rules if not rule.horizontal]
    levels = {shade[:2] for shade in shades}
    walled = {(a, b) for a, b in levels if sum(w.start < (a + b) / 2 < w.end for w in walls) > 2}
    drawing.rules.extend(_shaded_grid({shade for shade in shades if shade[:2] not in walled}))
    return drawing


def _graphics(
    addresses: list[int], outer: pdfium.PdfMatrix, depth: int
) -> Iterator[tuple[int, int, pdfium.PdfMatrix]]:
    """Paths and images, each with its matrix to the page."""
    own = raw.FS_MATRIX()
    for address, kind in zip(addresses, map(bulk.object_type, addresses), strict=True):
        if kind == _TEXT:
            continue
        item = _pointer(address)
        if not raw.FPDFPageObj_GetMatrix(item, own):
            continue
        matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield kind, address, matrix
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = bulk.ask(bulk.FORM_OBJECT, item, range(raw.FPDFFormObj_CountObjects(item)))
            yield from _graphics(inner, matrix, depth + 1)


def _pointer(address: int) -> object:
    return ctypes.cast(address, raw.FPDF_PAGEOBJECT)


def _digest(image: object) -> str:
    """Of the data without lossless compression, which saving the file again may change."""
    data = ctypes.create_string_buffer(raw.FPDFImageObj_GetImageDataDecoded(image, None, 0))
    raw.FPDFImageObj_GetImageDataDecoded(image, data, len(data))
    return digest(data.raw)


def _rules(
    address: int, matrix: pdfium.PdfMatrix, frame: Frame, shades: set[_Shade]
) -> Iterator[Rule]:
    """Strokes and thin filled bars. Wider fills go to `shades`."""
    path, filled, stroked = _pointer(address), ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    colour = [ctypes.c_uint() for _ in "rgba"]
    (raw.FPDFPageObj_GetStrokeColor if stroked else raw.FPDFPageObj_GetFillColor)(path, *colour)
    white = min(part.value for part in colour[:3]) == 255
    for points in _outlines(address, matrix, frame):
        if stroked:
            for ends in pairwise(points):
                yield from _bars(ends, _STRAIGHT, white)
        elif filled:
            yield from _bars(points, _THICKEST_RULE, white)
            area = _bounds(points)
            if min(area.right - area.left, area.bottom - area.top) > _THICKEST_RULE:
                shades.add(
                    (round(area.top), round(area.bottom), round(area.left), round(area.right))
                )


def _bounds(points: Sequence[Sequence[float]]) -> Area:
    xs, ys = zip(*points, strict=True)
    return Area(min(xs), max(xs), min(ys), max(ys))


def _bars(points: Sequence[Sequence[float]], thickness: float, white: bool) -> Iterator[Rule]:
    left, right, top, bottom = _bounds(points)
    if bottom - top <= thickness and right - left > max(_SHORTEST_RULE, 1.5 * (bottom - top)):
        yield Rule(True, (top + bottom) / 2, left, right, white)
    elif right - left <= thickness and bottom - top > _THICKEST_RULE:
        yield Rule(False, (left + right) / 2, top, bottom, white)


def _shaded_grid(shades: set[_Shade]) -> Iterator[Rule]:
    """The borders implied by shaded cells that stand side by side.

    A lone shade implies none: Word shades each line inside a cell as well.
    """
    rows: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for top, bottom, left, right in sorted(shades):
        walls = rows[top, bottom]
        if not walls:
            walls += left, right
        elif abs(left - walls[-1]) <= 1:
            walls.append(right)
    # Highlighted phrases stand side by side too, but not in columns.
    uses = Counter(tuple(walls) for walls in rows.values())
    last_walls: list[int] = []
    last_bottom = 0
    for (top, bottom), walls in rows.items():
        if len(walls) > 2 and uses[tuple(walls)] > 1:
            # In a striped table every other row has no shade.
            striped = walls == last_walls and 0 < top - last_bottom < _TALLEST_STRIPE
            start = last_bottom if striped else top
            yield from (Rule(False, x, start, bottom, white=True) for x in walls)
            yield from (Rule(True, y, walls[0], walls[-1], white=True) for y in (top, bottom))
            last_walls, last_bottom = walls, bottom


def _outlines(path: int, matrix: pdfium.PdfMatrix, frame: Frame) -> list[list[_Point]]:
    (a, b), (c, d) = frame.point(matrix.a, matrix.b), frame.point(matrix.c, matrix.d)
    e, f = frame.point(matrix.e, matrix.f)
    outlines: list[list[_Point]] = []
    for kind, x, y in bulk.segments(path):
        if not outlines or kind != raw.FPDF_SEGMENT_LINETO:
            outlines.append([])
        if math.isfinite(x + y + a + b + c + d + e + f):
            outlines[-1].append((a * x + c * y + e, b * x + d * y + f))
    return [points for points in outlines if len(points) > 1]
