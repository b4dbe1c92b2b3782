"""Blocks as text, with the structure and the markup at their offsets in that text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice, takewhile

from pgredline.engine.model import structure
from pgredline.engine.model.structure import Structure
from pgredline.readers.blocks import (
    CELL_SEPARATOR,
    DEEPEST_HEADING,
    Block,
    Paragraph,
    Region,
    Row,
    SectionStart,
    Table,
    filled_width,
    is_caption,
)
from pgredline.readers.italic_captions import in_series, may_be_caption
from pgredline.readers.lead_ins import EMPHASES, lead_in
from pgredline.readers.model import Extract
from pgredline.readers.runs import BOLD, ITALIC, PLAIN, Run, plain
from pgredline.readers.spans import Placed, Spans

# The header is among the first rows, below a title at most.
_HEADER_ROWS = 10
_LONGEST_CAPTION = 600  # A risk factor is captioned by a whole sentence in bold.
_BLOCK_END = "\n\n"


def render(blocks: Iterable[Block], placed: Placed | None = None) -> Extract:
    """`placed` receives each run that has an origin, with its offset."""
    writer = _Writer(placed)
    writer.write(blocks)
    return writer.finish()


class _Writer:
    def __init__(self, placed: Placed | None) -> None:
        self._parts: list[str] = []
        self._offset = 0
        self._spans = Spans(placed)
        self._blocks: list[structure.Block] = []
        self._italic: list[structure.Block] = []  # Sentences that may be captions.
        self._captions: list[structure.Block] = []  # Those with upright text right after them.
        self._open_regions: list[str] = []
        self._end = 0  # of the last text
        self._section_start = 0

    def write(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Paragraph):
                self._paragraph(block)
            elif isinstance(block, Table):
                self._table(block)
            elif isinstance(block, Region):
                self._region(block)
            elif isinstance(block, SectionStart):
                self._section_start = self._offset
            elif self._parts and self._parts[-1] != "\f":
                # One break is often declared twice, after an element and before the next.
                self._append("\f")

    def finish(self) -> Extract:
        text = "".join(self._parts).removesuffix("\n")
        self._spans.change(PLAIN, len(text))
        markup = [
            item if item.end <= len(text) else item._replace(start=len(text), end=len(text))
            for item in self._spans.markup
        ]
        markup.sort(key=lambda item: item[:3])
        self._blocks += in_series(self._captions, self._blocks)
        blocks = sorted(self._blocks + self._spans.marks, key=lambda block: block.start)
        return Extract(text, Structure(blocks, markup))

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._offset += len(text)

    def _since(self, start: int, kind: str, attributes: Mapping[str, object]) -> structure.Block:
        return structure.Block(start, self._end, kind, attributes)

    def _paragraph(self, paragraph: Paragraph) -> None:
        start, text = self._offset, plain(paragraph.runs)
        self._spans.add(paragraph.runs, start)
        if not text:
            return
        self._end = start + len(text)
        self._append(text + _BLOCK_END)
        if (opening := paragraph.runs[0].look) and not (paragraph.level or self._open_regions):
            reaches = (_reach(paragraph, style) for style in EMPHASES if style in opening)
            self._blocks += lead_in(start, text, reaches)
        if paragraph.level and not self._open_regions:
            self._blocks.append(self._since(start, structure.HEADING, {"level": paragraph.level}))
        elif "|" in text:  # Named, so that it is not taken for a row.
            self._blocks.append(self._since(start, structure.PARAGRAPH, {}))
        elif (
            BOLD in self._spans.look
            and not self._open_regions
            and _is_bold_caption(paragraph, text)
        ):
            level = {"level": DEEPEST_HEADING}
            self._blocks.append(self._since(start, structure.HEADING, level))
        elif ITALIC in self._spans.look and _is_all(paragraph, ITALIC):
            if not self._open_regions and len(text) <= _LONGEST_CAPTION and may_be_caption(text):
                level = {"level": DEEPEST_HEADING}
                self._italic.append(self._since(start, structure.HEADING, level))
        elif self._italic and self._italic[-1].end + len(_BLOCK_END) == start:
            self._captions.append(self._italic[-1])

    def _region(self, region: Region) -> None:
        start, is_nested = self._offset, region.kind in self._open_regions
        self._open_regions.append(region.kind)
        self.write(region.blocks)
        self._open_regions.pop()
        if self._end <= start or is_nested:
            return
        last = self._blocks[-1] if self._blocks else None
        goes_on = last and last.kind == region.kind and last.end + len(_BLOCK_END) == start
        if goes_on and region.kind == structure.CONTENTS:
            start = self._blocks.pop().start
        attributes = dict(region.attributes)
        if attributes.get("role") == "foot":
            attributes["section_start"] = self._section_start
        self._blocks.append(self._since(start, region.kind, attributes))

    def _table(self, table: Table) -> None:
        """Rows are padded to the header's width: programs differ in the empty cells they save."""
        start = self._offset
        widths = filter(None, (filled_width(row.cells) for row in table.rows))
        width = max(islice(widths, _HEADER_ROWS), default=0)
        for row in table.rows:
            self._row(row, width)
        if width:
            self._append("\n")
            known = {"label": table.label, "sheet": table.is_sheet}
            attributes = {name: value for name, value in known.items() if value}
            if structure.FURNITURE not in self._open_regions:
                self._blocks.append(self._since(start, structure.TABLE, attributes))

    def _row(self, row: Row, least_width: int) -> None:
        start, filled = self._offset, filled_width(row.cells)
        if not filled:
            self._spans.add((run for cell in row.runs for run in cell), start)
            return
        cells = row.cells
        if len(cells) != (width := max(filled, least_width)):
            cells = [*cells[:filled], *[""] * (width - filled)]
        line = CELL_SEPARATOR.join(cells)
        self._end = start + len(line)
        self._append(line + "\n")
        if row.runs:
            for index, runs in zip(_cell_starts(row.cells), row.runs, strict=False):
                self._spans.add(runs, min(start + index, self._end))
        elif self._spans.look:
            self._spans.change(PLAIN, start)
        attributes: dict[str, object] = {}
        if line.count("|") >= width:
            starts = zip(_cell_starts(cells), cells, strict=False)
            attributes["cells"] = [[index, index + len(cell)] for index, cell in starts]
        if row.spans and max(spans := _fitted(row.spans, width)) > 1:
            attributes["spans"] = spans
        if (attributes or row.is_header) and structure.FURNITURE not in self._open_regions:
            kind = structure.HEADER_ROW if row.is_header else structure.ROW
            self._blocks.append(self._since(start, kind, attributes))


def _cell_starts(cells: Sequence[str]) -> Iterable[int]:
    return accumulate([len(cell) + len(CELL_SEPARATOR) for cell in cells], initial=0)


def _fitted(spans: Sequence[int], width: int) -> list[int]:
    fitted = [min(span, width - index) for index, span in enumerate(spans[:width])]
    return fitted + [1] * (width - len(fitted))


def _is_bold_caption(paragraph: Paragraph, text: str) -> bool:
    is_sentence = len(text) <= _LONGEST_CAPTION and text.endswith((".", "?"))
    return (is_sentence or is_caption(text)) and _is_all(paragraph, BOLD)


def _is_all(paragraph: Paragraph, style: str) -> bool:
    return all(_keeps(run, style) for run in paragraph.runs)


def _reach(paragraph: Paragraph, style: str) -> int:
    """How many characters from its start have the style."""
    return len(plain(takewhile(lambda run: _keeps(run, style), paragraph.runs)).rstrip())


def _keeps(run: Run, style: str) -> bool:
    return run.look is None or style in run.look or not run.text
