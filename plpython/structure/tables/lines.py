"""A stretch of text as lines."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...model.structure import Block


class Lines(NamedTuple):
    texts: list[str]
    starts: list[int]
    styles: list[str | None]  # Of the lines that are rows by their own looks.

    def block(self, first: int, last: int, kind: str, attributes: Mapping[str, Any]) -> Block:
        end = self.starts[last - 1] + len(self.texts[last - 1].rstrip())
        return Block(self.starts[first], end, kind, attributes)

    def is_blank(self, index: int) -> bool:
        return not (0 <= index < len(self.texts) and self.texts[index].strip())

    def stands_alone(self, index: int) -> bool:
        """Not in the midst of a paragraph."""
        follows_break = self.is_blank(index - 1) or self.texts[index - 1].rstrip()[-1] in ".:"
        return follows_break and (self.is_blank(index + 1) or self.texts[index + 1][0].isupper())
