"""Draws a page and has Tesseract find its words."""

from __future__ import annotations

import os
import shutil
import subprocess
from dataclasses import replace
from typing import NamedTuple

import pypdfium2 as pdfium

from pgredline.errors import UserError
from pgredline.readers.pdf.geometry import Area, Frame, Rule, Word
from pgredline.readers.pdf.ocr.hocr import parse_hocr
from pgredline.readers.pdf.ocr.ruling import take_rules

_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 6000  # in dots
_UPRIGHT_CONFIDENCE = 55  # of 100; with less, the page may lie on its side or its head
_FEWEST_WORDS_TO_TURN = 5
_SAMPLE = 101  # dots
_AFTER_ALL_DRAWN = 1 << 32
# Its own search for columns drops lone figures in tables. Mode 6 reads straight across.
_READ_ACROSS = "6"


class Engine(NamedTuple):
    program: str
    language: str


def find_engine() -> Engine:
    """The Tesseract on the PATH, or else one that is downloaded on first use."""
    program = shutil.which("tesseract")
    if program is None:
        from pgredline.embedded.download import ensure_tesseract

        program = str(ensure_tesseract())
    return Engine(program, os.environ.get("PGREDLINE_OCR_LANGUAGE") or "eng")


class Scan(NamedTuple):
    words: list[Word]
    rules: list[Rule]
    frame: Frame  # in which its words are upright
    slope: float
    confidence: float  # from 0 to 100

    def straighten(self, words: list[Word], rules: list[Rule]) -> list[Rule]:
        """Turns a page that lay askew in the scanner. The words are moved in place."""
        for word in words:
            shift = self.slope * word.baseline
            word.baseline -= self.slope * word.middle
            word.left, word.right = word.left + shift, word.right + shift
        straight = []
        for horizontal, position, start, end, white in rules:
            slope = self.slope if horizontal else -self.slope
            middle, shift = position - slope * (start + end) / 2, slope * position
            straight.append(Rule(horizontal, middle, start + shift, end + shift, white))
        return straight


def recognize(page: pdfium.PdfPage, frame: Frame, engine: Engine) -> Scan:
    scan = _attempt(page, frame, engine)
    for quarters in (1, 3, 2) if len(scan.words) >= _FEWEST_WORDS_TO_TURN else ():
        if scan.confidence < _UPRIGHT_CONFIDENCE:
            turned = _attempt(page, replace(frame, turn=(frame.turn + quarters) % 4), engine)
            scan = turned if turned.confidence >= _UPRIGHT_CONFIDENCE else scan
    for order, word in enumerate(scan.words, _AFTER_ALL_DRAWN):
        word.order, word.turn = order, scan.frame.turn
    return scan


def combined(scan: Scan, pieces: list[Word], garbled: list[Word]) -> list[Word]:
    """The page's own text where it is sound, and the recognized words where it is not."""

    def areas(words: list[Word]) -> list[Area]:
        boxes = (word.area.widened(word.size / 4).in_pdf_space(word.turn or 0) for word in words)
        return list(map(scan.frame.area, boxes))

    if not garbled:
        known = areas(pieces)
        return pieces + [w for w in scan.words if not any(area.holds(w) for area in known)]
    lost, unsound = areas(garbled), {piece.order for piece in garbled}
    found = [word for word in scan.words if any(area.holds(word) for area in lost)]
    replaced = areas(found)
    return [
        piece
        for piece in pieces
        if piece.order not in unsound and not any(area.holds(piece) for area in replaced)
    ] + found


def _attempt(page: pdfium.PdfPage, frame: Frame, engine: Engine) -> Scan:
    scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(*page.get_size(), 1))
    rotation = (90 * frame.turn - page.get_rotation()) % 360
    bitmap = page.render(scale, rotation, grayscale=True, draw_annots=False, may_draw_forms=False)
    padded, width, area = bytes(bitmap.buffer), bitmap.width, frame.area(frame.box)
    dots = bytearray().join(padded[at : at + width] for at in range(0, len(padded), bitmap.stride))
    if 2 * sum(dots[::_SAMPLE]) < 255 * len(dots) / _SAMPLE:  # light text on a dark page
        dots = dots.translate(bytes(range(255, -1, -1)))
    rules = take_rules(dots, width, area, scale)
    picture = b"P5 %d %d 255\n" % (width, bitmap.height) + dots
    options = "--dpi", str(round(72 * scale)), "--psm", _READ_ACROSS, "-l", engine.language
    finished = subprocess.run(
        [engine.program, "stdin", "stdout", *options, "-c", "tessedit_create_hocr=1"],
        input=picture,
        capture_output=True,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # A page to a core is faster.
        check=False,
    )
    if finished.returncode:
        cause = " ".join(finished.stderr.decode(errors="replace").split()[:40])
        raise UserError(
            f"Tesseract could not recognize a page: {cause or f'status {finished.returncode}'}",
            "Check PGREDLINE_OCR_LANGUAGE, or pass --ocr never to leave such pages out.",
        )
    words, confidence, slope = parse_hocr(finished.stdout, area, scale)
    return Scan(words, rules, frame, slope, confidence)
