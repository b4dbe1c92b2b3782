"""Lines of styled text, and how they read without colour."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pgredline.failures import UNSAFE

BRACKETS = {"del": ("[-", "-]"), "ins": ("{+", "+}")}

Span = tuple[str, str]  # a style, and text


class Line(NamedTuple):
    spans: Sequence[Span] = ()
    indent: int = 0
    is_row: bool = False  # of a table, padded for its marks' brackets


def safe(text: str) -> str:
    """With nothing that could drive a terminal or reorder its line."""
    return UNSAFE.sub("\ufffd", text)


def bracketed(spans: Iterable[Span]) -> Iterator[Span]:
    """Marks edits without colour."""
    for style, text in spans:
        opening, closing = BRACKETS.get(style, ("", ""))
        yield style, text and opening + text + closing


def plain(spans: Iterable[Span]) -> str:
    return safe("".join([text for _, text in bracketed(spans)]))
