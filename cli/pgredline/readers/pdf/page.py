"""Reads one page. No page depends on another, so any process can read any of them."""

from __future__ import annotations

import re
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pypdfium2 as pdfium

from pgredline.readers import runs
from pgredline.readers.pdf import attributes, overlays, scripts, strikes
from pgredline.readers.pdf.annotations import Annotations, load_page
from pgredline.readers.pdf.characters import Characters
from pgredline.readers.pdf.drawing import Drawing, read_drawing
from pgredline.readers.pdf.fonts import HIDDEN
from pgredline.readers.pdf.geometry import Area, Frame, Word
from pgredline.readers.pdf.layout import Layout, lay_out
from pgredline.readers.pdf.ocr.recognition import Engine, combined, recognize
from pgredline.readers.pdf.words import frame_of, to_words

# A scan often carries a line of real text: a docket stamp or a Bates number.
_STAMP_CHARACTERS = 200
_SCAN_COVERAGE = 0.5  # of the page
_SMALLEST_SCAN = 0.05  # on a page with no text at all
_OUTLINED_SEGMENTS = 2000  # With so many and no text, the letters may be drawn as shapes.
_WORD_CHARACTER = re.compile(r"[^\W_]")

Unread = Literal["blank", "scanned", "garbled"]


@dataclass(frozen=True)
class Settings:
    drops_struck: bool = True
    drops_underlined: bool = False
    engine: Engine | None = None  # Recognizes what cannot be read.
    trusts_text: bool = True  # If not, everything is recognized.
    locates_words: bool = False


class Page(NamedTuple):
    number: int
    layout: Layout
    points: list[attributes.Point]
    unread: Unread | None = None
    is_recognized: bool = False
    has_struck_text: bool = False


def read_page(document: pdfium.PdfDocument, number: int, settings: Settings) -> Page:
    page, annotations = load_page(document, number - 1)
    with closing(page), closing(page.get_textpage()) as text_page:
        box = page.get_bbox()
        characters = Characters(text_page.raw, box)
        pieces = characters.pieces() if settings.trusts_text else []
        garbled = characters.garbled(pieces)
        scripts.stand_columns_up(pieces)
        frame = frame_of(pieces, box, page.get_rotation())
        drawing = read_drawing(page, frame)
        unread = "garbled" if garbled else _lack_of_text(pieces, drawing)
        is_scan = drawing.picture_share > _SCAN_COVERAGE
        has_layer = is_scan and 2 * sum(HIDDEN in piece.style for piece in pieces) > len(pieces)
        if not has_layer:
            overlays.mark_covered(pieces, drawing, characters.objects)
        scan, letters = None, characters.letters
        if settings.engine:
            scan = recognize(page, frame, settings.engine)
            if scan.frame != frame:
                frame, drawing = scan.frame, read_drawing(page, scan.frame)
            if is_scan:
                drawing.rules += scan.rules
            pieces, letters = combined(scan, pieces, garbled), lambda piece: [piece]
            unread = None if scan.words or (pieces and not is_scan) else "blank"
        if has_layer:
            for piece in pieces:
                piece.style = ()
        pieces, has_struck_text = _amended(pieces, letters, drawing, annotations, frame, settings)
    words = to_words(pieces) + attributes.typed_words(annotations, frame)
    overlays.mark_ticked(words, drawing.ticks)
    is_recognized = has_layer or bool(scan and scan.words)
    pictures = [] if is_scan and is_recognized else drawing.pictures
    points = attributes.attach(words, annotations, pictures, frame)
    if settings.locates_words:
        attributes.locate(words, number)
    rules = scan.straighten(words, drawing.rules) if scan else drawing.rules
    layout = lay_out(words, rules, frame)
    return Page(number, layout, points, unread, is_recognized, has_struck_text)


def _lack_of_text(pieces: list[Word], drawing: Drawing) -> Unread | None:
    text = "".join([piece.text for piece in pieces[:_STAMP_CHARACTERS]])
    if len(text) >= _STAMP_CHARACTERS:
        return None
    if drawing.picture_share > _SCAN_COVERAGE or drawing.segments > _OUTLINED_SEGMENTS:
        return None if any(HIDDEN in piece.style for piece in pieces) else "scanned"
    if _WORD_CHARACTER.search(text):
        return None
    return (
        "scanned" if drawing.picture_share > _SMALLEST_SCAN or drawing.segments > 100 else "blank"
    )


def _amended(
    pieces: list[Word],
    letters: strikes.Splitter,
    drawing: Drawing,
    annotations: Annotations,
    frame: Frame,
    settings: Settings,
) -> tuple[list[Word], bool]:
    """The pieces with their strikes and underlines applied, and whether any is struck."""
    if not (drawing.rules or annotations.struck or annotations.underlined):
        return pieces, False
    strokes = strikes.Strokes(
        [piece for piece in pieces if piece.turn == frame.turn],
        drawing.rules,
        list(map(frame.area, annotations.struck)),
        list(map(frame.area, annotations.underlined)),
    )
    links: list[Area] = [frame.area(link.box) for link in annotations.links]
    pieces, struck, underlined = strokes.split(pieces, letters)
    for piece in struck:
        piece.deleted = settings.drops_struck
    for piece in underlined:
        if not any(link.holds(piece) for link in links):
            piece.style += ((runs.UNDERLINE, runs.ON),)
            piece.deleted |= settings.drops_underlined
    return pieces, bool(struck)
