"""Lines of styled text, and how they read without colour."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgredline.failures import UNSAFE

BRACKETS = {"del": ("[-", "-]"), "ins": ("{+", "+}")}

Span = tuple[str, str]  # a style, and text


class Line(NamedTuple):
    spans: Sequence[Span] = ()
    indent: int = 0
    is_row: bool = False  # of a table, padded for its marks' brackets
    hanging: int = 0  # How many of its first characters stand to the left of its wrapped lines.


def safe(text: str) -> str:
    """With nothing that could drive a terminal or reorder its line."""
    return text if text.isprintable() else UNSAFE.sub("\ufffd", text)


def bracketed(spans: Iterable[Span]) -> list[Span]:
    """Marks edits without colour."""
    return [
        (style, text.join(BRACKETS[style])) if style in BRACKETS and text else (style, text)
        for style, text in spans
    ]


def plain(spans: Iterable[Span]) -> str:
    texts = [text.join(BRACKETS[s]) if s in BRACKETS and text else text for s, text in spans]
    return safe("".join(texts))
