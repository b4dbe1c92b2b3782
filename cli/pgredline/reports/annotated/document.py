"""A copy of a PDF that takes standard annotations."""

from __future__ import annotations

import io
from itertools import groupby

import pypdfium2.raw as raw
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)

from pgredline.readers.pdf import opened
from pgredline.readers.pdf.geometry import Area, turned
from pgredline.reports.annotated.marks import Mark

_Point = tuple[float, float]
_COLOURS = {  # red, green and blue
    ("Highlight", "inserted"): (0.55, 0.95, 0.55),
    ("Highlight", "removed"): (1, 0.62, 0.62),
    ("Highlight", "moved"): (0.75, 0.87, 1),
    ("Caret", "inserted"): (0, 0.5, 0),
    ("Caret", "removed"): (0.85, 0, 0),
    ("Caret", "moved"): (0.1, 0.35, 0.85),
}
_FOLDED = {"Highlight": (0.87, 0.87, 0.87), "Caret": (0.5, 0.5, 0.5)}
_PRINTED = 4  # an annotation's flag
_CARET = 0.3  # Half its width, in heights of its line.


def copy_of(file: bytes) -> PdfWriter:
    """pdfium saves it first, so that whatever could be read can be marked."""
    whole = io.BytesIO()
    with opened(file) as document:
        document.save(whole, flags=raw.FPDF_REMOVE_SECURITY)
    return PdfWriter(clone_from=whole)


def as_bytes(writer: PdfWriter) -> bytes:
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


def add_mark(writer: PdfWriter, mark: Mark, *, is_folded: bool, **texts: str) -> None:
    """One annotation on each of the mark's pages. `texts` are further entries for them."""
    colour = _FOLDED[mark.shape] if is_folded else _COLOURS[mark.shape, mark.meaning]
    outline = _corners if mark.shape == "Highlight" else _caret
    for page, places in groupby(mark.places, key=lambda place: place.page):
        shapes = [[turned(*point, turn) for point in outline(area)] for _, turn, area in places]
        xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
        box = [min(xs), min(ys), max(xs), max(ys)]
        entries: dict[str, object] = {"Rect": box, "C": colour, "Contents": mark.text, **texts}
        if mark.shape == "Highlight":  # Viewers expect the two upper corners first.
            entries["QuadPoints"] = [v for a, b, c, d in shapes for v in (*a, *b, *d, *c)]
        entries["AP"] = {"N": writer._add_object(_appearance(shapes, box, colour))}
        add_annotation(writer, page - 1, mark.shape, entries)


def add_annotation(writer: PdfWriter, index: int, kind: str, entries: dict[str, object]) -> None:
    fixed = {
        "Type": NameObject("/Annot"),
        "Subtype": NameObject(f"/{kind}"),
        "F": NumberObject(_PRINTED),
    }
    writer.add_annotation(index, dictionary(fixed | entries))


def _corners(area: Area) -> list[_Point]:
    left, right, top, bottom = area
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _caret(area: Area) -> list[_Point]:
    x, _, top, bottom = area
    half = _CARET * (bottom - top)
    return [
        (x, bottom - half),
        (x + half, bottom + half),
        (x, bottom + half / 3),
        (x - half, bottom + half),
    ]


def _appearance(
    shapes: list[list[_Point]], box: list[float], colour: tuple[float, ...]
) -> StreamObject:
    """Without one, each viewer draws an annotation in its own way, and some draw no caret."""
    paths = (
        " ".join(f"{x:.2f} {y:.2f} {'l' if index else 'm'}" for index, (x, y) in enumerate(shape))
        for shape in shapes
    )
    blending = {"ExtGState": {"Ink": {"BM": NameObject("/Multiply")}}}
    form = StreamObject()
    form.update(dictionary({"Subtype": NameObject("/Form"), "BBox": box, "Resources": blending}))
    form.set_data(f"/Ink gs {' '.join(map(str, colour))} rg {' h '.join(paths)} h f".encode())
    return form


def dictionary(entries: dict[str, object]) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): _object(v) for key, v in entries.items()})


def _object(value: object) -> PdfObject:
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return dictionary(value)
    if isinstance(value, list | tuple):
        return ArrayObject(map(_object, value))
    return TextStringObject(value) if isinstance(value, str) else FloatObject(value)
