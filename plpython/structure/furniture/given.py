"""Takes a reader's word for what is furniture, such as a Word header, and for what is not."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ...model.structure import FURNITURE, HEADER_ROW, NOTE, TABLE, Block, Blocks
from ...work import Work
from ..pages import LINE_NUMBER, PAGE_NUMBER, RUNNING_FOOT, RUNNING_HEAD, Page, SetAside

# A table of no more lines than this may be a running head that is set in columns.
LONGEST_BOXED_HEAD = 3

_RULES = {"foot": RUNNING_FOOT, "page_number": PAGE_NUMBER}
_PRINTED_LINE = re.compile(r"\S(?:[^\n\r\f\v\x1c-\x1e\x85\u2028\u2029]*\S)?")


def given_furniture(body: str, known: Blocks, work: Work) -> tuple[list[SetAside], list[Block]]:
    """What to set aside, and a block for each of its lines that is to be compared."""
    furniture, blocks = [], []
    section_starts = _section_starts(known.of(FURNITURE))
    done = 0
    for block in work.each(known.of(FURNITURE), 5):
        role = str(block.attributes.get("role", "head"))
        attributes: dict[str, object] = {"role": role if role in _RULES else "head"}
        if (section := block.attributes.get("section")) is not None:
            attributes |= {"section": section, "section_start": section_starts[str(section)]}
        for line in _PRINTED_LINE.finditer(body, max(done, block.start), block.end):
            done = line.end()
            if role == "line_number" and line[0].isdecimal() and len(line[0]) < 10:
                furniture.append((*line.span(), LINE_NUMBER))
            else:
                furniture.append((*line.span(), _RULES.get(role, RUNNING_HEAD)))
                blocks.append(Block(*line.span(), FURNITURE, {**attributes, "text": line[0]}))
    return furniture, blocks


def _section_starts(blocks: Sequence[Block]) -> dict[str, int]:
    starts: dict[str, int] = {}
    for start, _, _, attributes in blocks:
        section = str(attributes.get("section"))
        given = attributes.get("section_start")
        first = given if isinstance(given, int) and given >= 0 else start
        starts[section] = min(starts.get(section, start), first)
    return starts


def name_lines(pages: Sequence[Page], body: str, known: Blocks, work: Work) -> None:
    """Notes and the headers of tables recur at the edges of pages without being furniture."""
    headers = [
        header
        for table in work.each(known.of(TABLE), 5)
        if body.count("\n", table.start, table.end) >= LONGEST_BOXED_HEAD
        or table.attributes.get("continues")
        for header in known.overlapping(HEADER_ROW, table.start, table.end)
    ]
    for block in work.each([*known.of(NOTE), *headers], 5):
        page = pages[bisect_right(pages, block.start, key=lambda page: page.starts[0]) - 1]
        first = bisect_right(page.starts, block.start) - 1
        page.named.update(range(first, bisect_left(page.starts, block.end)))
