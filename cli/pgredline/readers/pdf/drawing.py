"""What a page shows besides text: straight lines, boxes, ticks and pictures."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pgredline.readers.pdf import bulk
from pgredline.readers.pdf.geometry import Area, Frame, Rule
from pgredline.readers.pdf.shading import implied_rules
from pgredline.readers.runs import digest

_TEXT, _PATH, _LINE_TO = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_SEGMENT_LINETO
_WHITE = (255, 255, 255)
# In points:
_SHORTEST_RULE = 2.0  # enough to strike a comma
_THICKEST_RULE = 3.0
_STRAIGHT = 0.5
_SMALLEST_TICK, _LARGEST_TICK = 3, 20
# A page with more strokes than this holds a map or a chart; reading them all would be slow.
_MOST_SEGMENTS = 30_000
_DEEPEST_FORM = 10
_FEWEST_IN_A_CIRCLE = 12  # points of curves, each of which is an outline of its own

_Matrix = Sequence[float]  # a, b, c, d, e and f
_Outline = list[tuple[float, float]]


class Picture(NamedTuple):
    area: Area
    digest: str


@dataclass
class Drawing:
    rules: list[Rule] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    picture_share: float = 0  # of the page's area
    segments: int = 0  # of all its paths
    fills: list[Area] = field(default_factory=list)  # wider than a rule
    ticks: list[Area] = field(default_factory=list)  # small strokes that slant, and dots in rings
    ring: Area | None = None  # the latest small one
    layers: dict[int, int] = field(default_factory=dict)  # when each object is painted, by address
    covers: list[tuple[int, Area]] = field(default_factory=list)  # opaque boxes, with their layer


def read_drawing(page: pdfium.PdfPage, frame: Frame) -> Drawing:
    drawing = Drawing()
    objects = bulk.ask(bulk.PAGE_OBJECT, page.raw, range(raw.FPDFPage_CountObjects(page)))
    _read_objects(objects, (*frame.point(1, 0), *frame.point(0, 1), 0, 0), drawing, 0)
    left, bottom, right, top = frame.box
    drawing.picture_share /= max((right - left) * (top - bottom), 1)
    drawing.rules += implied_rules(drawing.fills, drawing.rules)
    return drawing


def _read_objects(addresses: list[int], outer: _Matrix, drawing: Drawing, depth: int) -> None:
    """`outer` leads from the space of these objects to the frame."""
    layers = drawing.layers
    for address, kind in zip(addresses, map(bulk.object_type, addresses), strict=True):
        layers[address] = len(layers)
        if kind == _TEXT or not (own := bulk.object_matrix(address)):
            continue
        if not math.isfinite(sum(matrix := _product(own, outer))):
            continue
        if kind == _PATH:
            drawing.segments += bulk.segment_count(address)
            if drawing.segments < _MOST_SEGMENTS:
                _read_path(address, matrix, drawing)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            _read_image(ctypes.cast(address, raw.FPDF_PAGEOBJECT), matrix, drawing)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            form = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
            inner = bulk.ask(bulk.FORM_OBJECT, form, range(raw.FPDFFormObj_CountObjects(form)))
            _read_objects(inner, matrix, drawing, depth + 1)


def _product(inner: _Matrix, outer: _Matrix) -> _Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = inner, outer
    return a*g + b*i, a*h + b*j, c*g + d*i, c*h + d*j, e*g + f*i + k, e*h + f*j + m  # fmt: skip


def _read_image(image: object, matrix: _Matrix, drawing: Drawing) -> None:
    a, b, c, d, e, f = matrix
    drawing.picture_share += abs(a * d - b * c)
    area = _bounds([(a * x + c * y + e, b * x + d * y + f) for x in (0, 1) for y in (0, 1)])
    if not _is_wide(area):  # Some programs draw their lines as pictures.
        _add_bar(area, _THICKEST_RULE, False, drawing)
        return
    # Without lossless compression, which saving the file again may change.
    data = ctypes.create_string_buffer(raw.FPDFImageObj_GetImageDataDecoded(image, None, 0))
    raw.FPDFImageObj_GetImageDataDecoded(image, data, len(data))
    drawing.pictures.append(Picture(area, digest(data.raw)))


def _read_path(path: int, matrix: _Matrix, drawing: Drawing) -> None:
    is_filled, is_stroked, colour = bulk.paint(path)
    outlines = _outlines(path, matrix)
    if len(outlines) > _FEWEST_IN_A_CIRCLE and colour != _WHITE:
        _read_circle(_bounds(list(chain.from_iterable(outlines))), is_stroked, drawing)
    outlines = [points for points in outlines if len(points) > 1]
    for points in outlines if is_stroked else ():
        for (x0, y0), (x1, y1) in pairwise(points):
            (left, right), (top, bottom) = sorted((x0, x1)), sorted((y0, y1))
            _add_bar(area := Area(left, right, top, bottom), _STRAIGHT, colour == _WHITE, drawing)
            if _has_tick_size(area):
                drawing.ticks.append(area)
    for points in outlines if is_filled else ():
        if _is_wide(area := _bounds(points)):
            drawing.fills += [] if is_stroked else [area]
            if len(outlines) == 1 and _is_box(points, area) and not bulk.has_transparency(path):
                drawing.covers.append((drawing.layers[path], area))
        elif not is_stroked:
            _add_bar(area, _THICKEST_RULE, colour == _WHITE, drawing)


def _outlines(path: int, matrix: _Matrix) -> list[_Outline]:
    a, b, c, d, e, f = matrix
    outlines: list[_Outline] = []
    for kind, x, y in bulk.segments(path):
        if not outlines or kind != _LINE_TO:
            outlines.append([])
        if math.isfinite(x + y):
            outlines[-1].append((a * x + c * y + e, b * x + d * y + f))
    return outlines


def _read_circle(area: Area, is_stroked: bool, drawing: Drawing) -> None:
    """A dot within the ring that was drawn before it selects a radio button."""
    if not _has_tick_size(area):
        return
    (left, right, top, bottom), ring = area, drawing.ring
    if is_stroked:
        drawing.ring = area
    elif ring and ring.left < left < right < ring.right and ring.top < top < bottom < ring.bottom:
        drawing.ticks.append(area)


def _bounds(points: _Outline) -> Area:
    xs, ys = zip(*points, strict=True)
    return Area(min(xs), max(xs), min(ys), max(ys))


def _has_tick_size(area: Area) -> bool:
    sides = area.right - area.left, area.bottom - area.top
    return min(sides) > _SMALLEST_TICK and max(sides) < _LARGEST_TICK


def _is_wide(area: Area) -> bool:
    return area.right - area.left > _THICKEST_RULE < area.bottom - area.top


def _is_box(points: _Outline, area: Area) -> bool:
    return len(set(points)) == 4 and all(x in area[:2] and y in area[2:] for x, y in points)


def _add_bar(area: Area, thickness: float, white: bool, drawing: Drawing) -> None:
    left, right, top, bottom = area
    if bottom - top <= thickness and right - left > max(_SHORTEST_RULE, 1.5 * (bottom - top)):
        drawing.rules.append(Rule(True, (top + bottom) / 2, left, right, white))
    elif right - left <= thickness and bottom - top > _THICKEST_RULE:
        drawing.rules.append(Rule(False, (left + right) / 2, top, bottom, white))
