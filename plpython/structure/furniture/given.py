"""Takes the furniture that a reader named, such as a Word file's headers and footers."""

from __future__ import annotations

import re

from ...model.structure import FURNITURE, Block, Blocks
from ...work import Work
from ..pages import LINE_NUMBER, PAGE_NUMBER, RUNNING_FOOT, RUNNING_HEAD, SetAside

_RULES = {"foot": RUNNING_FOOT, "page_number": PAGE_NUMBER}
_PRINTED_LINE = re.compile(r"\S(?:[^\n\r\f\v\x1c-\x1e\x85\u2028\u2029]*\S)?")


def given_furniture(body: str, known: Blocks, work: Work) -> tuple[list[SetAside], list[Block]]:
    """What to set aside, and a block for each of its lines that is to be compared."""
    furniture, blocks = [], []
    done = 0
    for block in work.each(known.of(FURNITURE), 5):
        role = block.attributes.get("role", "head")
        for line in _PRINTED_LINE.finditer(body, max(done, block.start), block.end):
            done = line.end()
            if role == "line_number" and line[0].isdecimal() and len(line[0]) < 10:
                furniture.append((*line.span(), LINE_NUMBER))
            else:
                furniture.append((*line.span(), _RULES.get(role, RUNNING_HEAD)))
                attributes = {**block.attributes, "role": role, "text": line[0]}
                blocks.append(Block(*line.span(), FURNITURE, attributes))
    return furniture, blocks
