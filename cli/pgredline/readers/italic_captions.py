"""Tells captions in italics, as over risk factors, from italic notes and quotations."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain, groupby

from pgredline.engine.grammar.remarks import is_remark
from pgredline.engine.model.structure import HEADING, Block

# One or two italic sentences under a heading are more often remarks than captions.
FEWEST_IN_A_SECTION = 3
FEWEST_WORDS = 4

_LABELLED_OR_SEVERAL = re.compile(r"^[^:]{1,30}:|[a-z]{2}\. [A-Z]")


def may_be_caption(text: str) -> bool:
    """One sentence that is not in brackets or quotes, and is not announced as a remark."""
    is_sentence = text[0].isupper() and text.endswith(".") and len(text.split()) >= FEWEST_WORDS
    return is_sentence and not (is_remark(text) or _LABELLED_OR_SEVERAL.search(text))


def in_series(candidates: Sequence[Block], blocks: Sequence[Block]) -> list[Block]:
    """Those that have enough of their like under one heading, and pairs under its neighbours."""
    starts = sorted(block.start for block in blocks if block.kind == HEADING) if candidates else []
    groups = groupby(candidates, lambda block: bisect_right(starts, block.start))
    sections = [(section, list(group)) for section, group in groups]
    captions: list[Block] = []
    for _, run in groupby(enumerate(sections), lambda item: item[1][0] - item[0]):
        neighbours = [own for _, (_, own) in run]
        if max(map(len, neighbours)) >= FEWEST_IN_A_SECTION:
            captions += chain.from_iterable(own for own in neighbours if len(own) > 1)
    return captions
