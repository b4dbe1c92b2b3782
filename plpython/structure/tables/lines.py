"""A stretch of text as lines, with each distinct line looked at once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import compress, count
from typing import Any

from ...grammar.cells import style_of, values_among
from ...model.structure import Block
from ...work import Work


class Lines:
    def __init__(self, text: str, start: int, work: Work) -> None:
        self.texts, self._cursor = text.split("\n"), (0, start)
        self._printed: list[str] = []  # The texts as they were, once any is hidden.
        work.spend(len(self.texts) // 8)
        self.distinct = list(set(self.texts))
        # Of the lines that are rows by their own looks.
        self.styles = {line: s for line in work.each(self.distinct) if (s := style_of(line))}

    @cached_property
    def values(self) -> list[int]:
        """The indexes of the lines that are values."""
        return self.places(set(values_among(self.distinct)))

    def _offset(self, index: int) -> int:
        """Counts on from the line that was asked for last, since blocks come nearly in order."""
        texts, (known, offset) = self._printed or self.texts, self._cursor
        passed = texts[min(index, known) : max(index, known)]
        size = sum(map(len, passed)) + len(passed)
        self._cursor = index, offset + size if index > known else offset - size
        return self._cursor[1]

    def places(self, wanted: Collection[str]) -> list[int]:
        flags: Iterable[bool] = map(wanted.__contains__, self.texts) if wanted else ()
        return list(compress(count(), flags))

    def hide(self, first: int, last: int) -> None:
        """Leaves a full stop for each of these lines, so that no other rule takes them."""
        self._printed = self._printed or self.texts[:]
        self.texts[first:last] = ["."] * (last - first)

    def block(self, first: int, last: int, kind: str, attributes: Mapping[str, Any]) -> Block:
        start = self._offset(first)
        end = self._offset(last - 1) + len(self.texts[last - 1].rstrip())
        return Block(start, end, kind, attributes)

    def is_blank(self, index: int) -> bool:
        return not (0 <= index < len(self.texts) and self.texts[index].strip())

    def stands_alone(self, index: int) -> bool:
        """Not in the midst of a paragraph."""
        follows_break = self.is_blank(index - 1) or self.texts[index - 1].rstrip()[-1] in ".:"
        return follows_break and (self.is_blank(index + 1) or self.texts[index + 1][0].isupper())
