"""Turns runs into markup and marks, at their offsets."""

from __future__ import annotations

from collections.abc import Iterable

from pgredline.engine.model import structure
from pgredline.engine.model.structure import Markup
from pgredline.readers.runs import PLAIN, Look, Run

Placed = list[tuple[int, Run]]


class Spans:
    """A value that goes on after a gap between words is one span."""

    def __init__(self, placed: Placed | None) -> None:
        self.markup: list[Markup] = []
        self.marks: list[structure.Block] = []
        self.look = PLAIN
        self._placed = placed
        self._starts: dict[str, int] = {}
        self._end = 0

    def add(self, runs: Iterable[Run], offset: int) -> None:
        for run in runs:
            text, look, role, origin, _ = run
            if origin is not None and self._placed is not None:
                self._placed.append((offset, run))
            if look is not None and text:
                if look != self.look:
                    self.change(look, offset)
                self._end = offset + len(text)
                if role:
                    self._mark(offset, role)
            elif look:
                self.markup += [Markup(offset, offset, *item) for item in look.items()]
            offset += len(text)

    def change(self, look: Look, offset: int) -> None:
        for attribute, value in self.look.items():
            if look.get(attribute) != value:
                self.markup.append(Markup(self._starts.pop(attribute), self._end, attribute, value))
        for attribute in look:
            self._starts.setdefault(attribute, offset)
        self.look = look

    def _mark(self, start: int, role: str) -> None:
        self.marks.append(structure.Block(start, self._end, structure.MARK, {"role": role}))
