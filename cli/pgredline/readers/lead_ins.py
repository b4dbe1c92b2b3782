"""Emphasized words that open a paragraph. The engine decides whether they are its caption."""

from __future__ import annotations

from collections.abc import Iterable

from pgredline.engine.model.structure import LEAD_IN, Block
from pgredline.readers.runs import BOLD, ITALIC, UNDERLINE

EMPHASES = (BOLD, UNDERLINE, ITALIC)
_CLOSERS = ".:—–"


def lead_in(start: int, text: str, emphasized: Iterable[int]) -> list[Block]:
    """Of the paragraph at `start`, given how far from there each emphasis reaches."""
    end = max(emphasized, default=0)
    is_parted = 0 < end < len(text) and any(c in _CLOSERS for c in text[end - 1 : end + 2])
    return [Block(start, start + end, LEAD_IN)] if is_parted else []
