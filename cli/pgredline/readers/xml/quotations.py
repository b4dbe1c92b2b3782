"""The quotation marks around quoted provisions, which are left to the style sheet."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.readers.blocks import Block, Paragraph
from pgredline.readers.runs import Run, plain
from pgredline.readers.xml.vocabulary import name_of


def quoted(element: _Element, blocks: list[Block]) -> list[Block]:
    """A US bill opens the quotation anew in each paragraph, and ends it before what follows."""
    is_bill = name_of(element) == "quoted-block"
    opening, closing = "“”" if is_bill else (element.get("startQuote"), element.get("endQuote"))
    lines = {
        index: list(block.runs)
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and plain(block.runs)
    }
    order = list(lines)
    follows = element.findtext("{*}after-quoted-block", "").strip()
    after = lines[order[-1]] if follows and len(order) > 1 else []
    if after:
        lines[order.pop()] = []
    for index in order if is_bill else order[:1]:
        lines[index].insert(0, Run(opening or "", None))
    for index in order[-1:]:
        lines[index] += [Run(closing or "", None), *after]
    return [
        block._replace(runs=lines[index])
        if isinstance(block, Paragraph) and index in lines
        else block
        for index, block in enumerate(blocks)
    ]
