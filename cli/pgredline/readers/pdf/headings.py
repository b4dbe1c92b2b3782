"""Paragraphs that are headings by their large or bold type, or that open with a caption."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from pgredline.engine.model.structure import HEADING, Block
from pgredline.readers.blocks import DEEPEST_HEADING, is_caption
from pgredline.readers.lead_ins import EMPHASES, lead_in
from pgredline.readers.pdf.geometry import LARGER
from pgredline.readers.pdf.layout import Paragraph
from pgredline.readers.runs import BOLD, one_line

_MOST_REPEATS = 3  # more, at one place on the page, make it a running head
_LONGEST = 600  # characters; a bold caption may be a whole sentence


def lead_ins(paragraphs: Iterable[tuple[int, Paragraph]]) -> list[Block]:
    found = []
    for start, paragraph in paragraphs:
        text, stretches = paragraph.content.text, paragraph.content.stretches
        reaches = (end for first, end, name, _ in stretches if not first and name in EMPHASES)
        found += lead_in(start, text, reaches)
    return found


def headings(paragraphs: Iterable[tuple[int, Paragraph]]) -> list[Block]:
    """From all the paragraphs, with their offsets: only the whole document shows its body type."""
    sizes: Counter[int] = Counter()
    bold = 0
    candidates = []
    for start, paragraph in paragraphs:
        text, is_bold = paragraph.content.text, paragraph.content.has_throughout(BOLD)
        sizes[round(paragraph.size)] += len(text)
        bold += is_bold * len(text)
        line = one_line(text) if len(text) <= _LONGEST else ""
        if is_caption(line) or (is_bold and line.endswith((".", "?"))):
            candidates.append((start, paragraph, is_bold, (line, round(paragraph.depth, 2))))
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    bold_stands_out = 2 * bold < sizes.total()
    repeats = Counter(place for *_, place in candidates)
    return [
        Block(start, start + len(paragraph.content.text), HEADING, {"level": DEEPEST_HEADING})
        for start, paragraph, is_bold, place in candidates
        if repeats[place] <= _MOST_REPEATS
        and (paragraph.size >= LARGER * body_size > 0 or (is_bold and bold_stands_out))
    ]
