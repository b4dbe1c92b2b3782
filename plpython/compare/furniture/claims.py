"""Recognizes text that is furniture in the other version, which had more pages to show it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from ...grammar.pages import NUMBER_FIELD, numbers_in
from ...work import Work
from .lines import Line, words_of
from .matching import Sheets

# Less than a whole line of furniture is known by this many characters.
SHORTEST_PART = 12


class _Lacking:
    """The other version's furniture that one sheet does not have."""

    def __init__(self, lines: Iterable[Line], sheet: int) -> None:
        self.wordings: dict[str, str] = {}  # by the words, in small letters, that may print it
        for line in lines:
            for words in (words_of(line.text), line.on_sheet(sheet)):
                self.wordings[words.lower()] = line.wording
        self._parts = "\n".join(f" {wording} " for wording in set(self.wordings.values()))

    def wording_of(self, text: str) -> str:
        """Empty unless a line of text is one of these, or part of one."""
        words, numbers = words_of(text), numbers_in(text)
        untotalled = words_of(text[: numbers[-1].end]) if numbers and numbers[-1].total else words
        if wording := self.wordings.get(words.lower()) or self.wordings.get(untotalled.lower()):
            return wording
        if len(numbers) == 1 and numbers[0].is_labelled and len(untotalled.split()) <= 2:
            return NUMBER_FIELD if f" {NUMBER_FIELD} " in self._parts.split("\n") else ""
        return words if len(words) >= SHORTEST_PART and f" {words} " in self._parts else ""


class Claims:
    """Of one version's text."""

    def __init__(self, own: Sheets, other: Sheets, work: Work) -> None:
        self._own, self._other, self._work = own, other, work
        self._lacking: dict[int, _Lacking] = {}

    def claim(self, start: int, text: str) -> bool:
        own = self._own
        sheet = bisect_right(own.starts, start) - 1
        if sheet not in self._lacking:
            near = own.counterparts[sheet].sheets
            lines = (line for n in near for line in self._other.beyond(n, own.wordings[sheet]))
            self._lacking[sheet] = _Lacking(self._work.each(lines, 20), sheet)
        lacking = self._lacking[sheet]
        if not lacking.wordings:
            return False
        wordings = []
        for line in filter(str.strip, text.splitlines()):
            self._work.spend(20)
            wordings.append(lacking.wording_of(line))
            if not wordings[-1]:
                return False
        # These now stand for that furniture. Having no text, they are never reported as such.
        own.lines[sheet] += [Line(start, "", "", sheet, (), wording) for wording in wordings]
        own.wordings[sheet].update(wordings)
        return True
