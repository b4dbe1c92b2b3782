"""A stretch of text as lines, with each distinct line looked at once."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress, count
from typing import Any

from ...grammar.cells import style_of, values_among
from ...model.structure import Block
from ...work import Work


class Lines:
    def __init__(self, text: str, start: int, work: Work) -> None:
        self.texts, self._start = text.split("\n"), start
        self._printed: list[str] = []  # The texts as they were, once any is hidden.
        work.spend(len(self.texts) // 8)
        self.distinct = list(set(self.texts))
        # Of the lines that are rows by their own looks.
        self.styles = {line: s for line in work.each(self.distinct) if (s := style_of(line))}

    @cached_property
    def values(self) -> list[int]:
        """The indexes of the lines that are values."""
        return self.places(set(values_among(self.distinct)))

    @cached_property
    def _lengths_before(self) -> Sequence[int]:
        """Without the line feeds."""
        return array("q", accumulate(map(len, self._printed or self.texts), initial=self._start))

    def places(self, wanted: Collection[str]) -> list[int]:
        flags: Iterable[bool] = map(wanted.__contains__, self.texts) if wanted else ()
        return list(compress(count(), flags))

    def hide(self, first: int, last: int) -> None:
        """Leaves a full stop for each of these lines, so that no other rule takes them."""
        self._printed = self._printed or self.texts[:]
        self.texts[first:last] = ["."] * (last - first)

    def block(self, first: int, last: int, kind: str, attributes: Mapping[str, Any]) -> Block:
        before, final = self._lengths_before, last - 1
        end = before[final] + final + len(self.texts[final].rstrip())
        return Block(before[first] + first, end, kind, attributes)

    def is_blank(self, index: int) -> bool:
        return not (0 <= index < len(self.texts) and self.texts[index].strip())

    def stands_alone(self, index: int) -> bool:
        """Not in the midst of a paragraph."""
        follows_break = self.is_blank(index - 1) or self.texts[index - 1].rstrip()[-1] in ".:"
        return follows_break and (self.is_blank(index + 1) or self.texts[index + 1][0].isupper())
