"""Shows the text redline on a terminal: coloured, wrapped and paged."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text
from rich.theme import Theme

from pgredline.reports.text_lines import BRACKETS, Line, Span, bracketed, safe

# Struck and underlined as well, so that nothing rests on telling red from green.
_THEME = {
    "del": "red strike",
    "ins": "green underline",
    "same": "none",
    "heading": "bold",
    "section": "bold",
    "label": "cyan",
    "quiet": "dim",
    "header": "underline",
    "notice": "bold reverse yellow",
}
_NARROWEST = 20


class Terminal:
    def __init__(self) -> None:
        # With NO_COLOR rich would still strike and underline.
        is_plain = os.environ.get("NO_COLOR")
        self._console = Console(theme=Theme(_THEME), color_system=None if is_plain else "auto")
        self.width = self._console.width

    def draw(self, lines: Iterable[Line]) -> str:
        console = self._console
        with console.capture() as captured:
            console.print(Segments(self._wrapped(lines)), crop=False)
        return captured.get().encode(console.encoding, "replace").decode(console.encoding)

    def show(self, screen: str, *, paged: bool) -> None:
        if paged and screen.count("\n") >= self._console.height:
            import pydoc

            os.environ["LESS"] = f"R {os.environ.get('LESS', '')}"  # R lets colours through.
            pydoc.pager(screen)
        else:
            sys.stdout.write(screen)

    def _wrapped(self, lines: Iterable[Line]) -> Iterator[Segment]:
        console = self._console
        for line in lines:
            spans = _coloured(line) if console.color_system else bracketed(line.spans)
            if line.is_row:  # It was laid out to fit.
                yield from (
                    Segment(safe(words), console.get_style(style)) for style, words in spans
                )
                yield Segment.line()
                continue
            text = Text.assemble(*((safe(words), style) for style, words in spans))
            tag, text = text[: line.hanging], text[line.hanging :]
            margin = line.indent + line.hanging
            for index, row in enumerate(text.wrap(console, max(self.width - margin, _NARROWEST))):
                yield Segment(" " * (margin if index else line.indent))
                yield from () if index else tag.render(console)
                yield from row.render(console, end="\n")


def _coloured(line: Line) -> Iterator[Span]:
    """In a table, blanks take the place of the brackets that its columns leave room for."""
    for style, text in line.spans:
        if line.is_row and text and style in BRACKETS:
            opening, closing = (" " * len(bracket) for bracket in BRACKETS[style])
            yield from (("same", opening), (style, text), ("same", closing))
        else:
            yield style, text
