"""The bullets and note marks in a page's text, which only present it."""

from __future__ import annotations

import re

from pgredline.engine.model import structure
from pgredline.engine.model.structure import Block
from pgredline.readers import runs
from pgredline.readers.markers import RAISED_ROMAN
from pgredline.readers.pdf.layout import Layout, Paragraph
from pgredline.readers.pdf.notes import MARK
from pgredline.readers.pdf.words import LEVELLED, RAISED

_BULLET = re.compile(r"^(?:\d+ )?([•▪◦●○■◆➢►·\uf000-\uf0ff]|o(?= [A-Z]))(?= )", re.M)
_ENDNOTE = re.compile(rf"^(?:\d+ )?([{RAISED}]++|[ivxl]++(?=\.? ?[A-Z“\"]))(?= ?\S)", re.M)
_ROMAN_MARK = re.compile(f"[{RAISED_ROMAN}]+")
# An exponent stays one, even where a note has its number.
_BASE = re.compile(rf"\b(?:(?:[cdkm]?m|ft|yd|mi|[b-z])(?=[²³ⁱˣ](?![{RAISED}]))|(?<![$€£,.])10\B)")


def endnote_labels(layouts: list[Layout]) -> set[str]:
    """Those that open a line of the body. A Roman one may be level there, if the text raises it."""
    parts = (part for layout in layouts for part in layout.body if isinstance(part, Paragraph))
    text = "\n".join([part.content.text for part in parts])
    called = {mark.translate(LEVELLED) for mark in _ROMAN_MARK.findall(text)}
    labels = (label for label in _ENDNOTE.findall(text) if label[0] in RAISED or label in called)
    return {label.translate(LEVELLED) for label in labels}


def marks(text: str, offset: int, footnotes: set[str], endnotes: set[str]) -> list[Block]:
    spans = {found.span(1): runs.BULLET_MARK for found in _BULLET.finditer(text)}
    if labels := footnotes | endnotes:
        exponents = {found.end() for found in _BASE.finditer(text)}
        for found in MARK.finditer(text):
            if found[0].translate(LEVELLED) in labels and found.start() not in exponents:
                spans[found.span()] = runs.NOTE_MARK
        for found in _ENDNOTE.finditer(text):
            if found[1] in endnotes:
                spans[found.span(1)] = runs.NOTE_MARK
    return [
        Block(offset + start, offset + end, structure.MARK, {"role": role})
        for (start, end), role in spans.items()
    ]
