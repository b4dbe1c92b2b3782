"""Compares the heads, feet and page numbers of corresponding pages and sections."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...grammar.pages import NUMBER_FIELD, numbers_in
from ...model.changes import Change
from ...model.regions import Region
from ...model.structure import FURNITURE
from ..pairing.links import Pairing
from ..side import Side
from .lines import Line, lines_by_sheet, words_of
from .matching import Sheets, differences
from .reporting import Difference, reported
from .sheets import SAME, counterparts, sheet_starts

# Longer text is not one page's furniture.
LONGEST_CLAIM = 1_000
# Less than a whole line of furniture is known by this many characters.
SHORTEST_PART = 12


class Furniture:
    def __init__(self, pairing: Pairing, gaps: Sequence[Region]) -> None:
        self._pairing, self._gaps = pairing, gaps
        self._starts = sheet_starts(pairing.before.cut), sheet_starts(pairing.after.cut)
        self._differs = _printed(pairing.before, self._starts[0]) != _printed(
            pairing.after, self._starts[1]
        )
        self._lacking: dict[tuple[Sheets, int], list[Line]] = {}

    @cached_property
    def _sheets(self) -> list[Sheets]:
        pairing, starts = self._pairing, self._starts
        is_repaginated = len(starts[0]) != len(starts[1])
        cuts = pairing.before.cut, pairing.after.cut
        return [
            Sheets(cut, own, lines_by_sheet(cut, own, is_repaginated, pairing.work), others)
            for cut, own, others in zip(
                cuts, starts, counterparts(pairing, self._gaps, *starts), strict=True
            )
        ]

    def claims(self, side: Side, start: int, text: str) -> bool:
        """Whether lines that only one side has as text are the other side's furniture there."""
        if not self._differs or len(text) > LONGEST_CLAIM:
            return False
        own, other = self._sheets[:: 1 if side is self._pairing.before else -1]
        sheet = bisect_right(own.starts, start) - 1
        if (own, sheet) not in self._lacking:
            near = own.counterparts[sheet].sheets[:2]
            self._lacking[own, sheet] = [
                line for n in near for line in other.beyond(n, own.wordings[sheet])
            ]
        if not (lacking := self._lacking[own, sheet]):
            return False
        self._pairing.work.spend(20 * len(lacking))
        wordings = [_wording(line, lacking, sheet) for line in text.splitlines() if line.strip()]
        if not all(wordings):
            return False
        # They now stand for that furniture, but with no text they are never reported as such.
        own.lines[sheet] += [Line(start, "", "", sheet, (), wording) for wording in wordings]
        own.wordings[sheet].update(wordings)
        return True

    def changes(self) -> Iterator[tuple[int, Change]]:
        """With their offsets in the after side. To be called after all calls of `claims`."""
        if not self._differs:
            return
        olds, news = self._sheets
        for (old, new), change in reported(_both_ways(olds, news, self._pairing), self._pairing):
            sheets = olds.counterparts[old.sheet].sheets if old else []
            yield new.start if new else news.starts[sheets[0] if sheets else 0], change


def _printed(side: Side, starts: Sequence[int]) -> list[tuple[int, str]]:
    return [
        (bisect_right(starts, block.start), block.attributes["text"])
        for block in side.cut.blocks.of(FURNITURE)
    ]


def _wording(text: str, lines: Sequence[Line], sheet: int) -> str:
    """The wording of a line of text, if it is one of the lines or part of one; else empty."""
    words, numbers = words_of(text), numbers_in(text)
    bare = words_of(text[: numbers[-1].end]) if numbers and numbers[-1].total else words
    is_label = len(numbers) == 1 and numbers[0].is_labelled and len(bare.split()) <= 2
    for line in lines:
        forms = words_of(line.text), line.on_sheet(sheet)
        if words in forms or bare == forms[1] or (is_label and line.wording == NUMBER_FIELD):
            return line.wording
    is_part = any(f" {words} " in f" {line.wording} " for line in lines)
    return words if is_part and len(words) >= SHORTEST_PART else ""


def _both_ways(olds: Sheets, news: Sheets, pairing: Pairing) -> list[Difference]:
    removed = list(differences(olds, news, pairing.work))
    added = list(differences(news, olds, pairing.work))
    pairs = {(new.start, old.start): (old, new) for old, new in removed if new}
    pairs.update({(new.start, old.start): (old, new) for new, old in added if old})
    edited = [pairs[starts] for starts in sorted(pairs)]
    return [
        *edited,
        *((old, None) for old in _unpaired(removed, [old for old, _ in edited], olds)),
        *((None, new) for new in _unpaired(added, [new for _, new in edited], news)),
    ]


def _unpaired(
    found: Sequence[tuple[Line, Line | None]], edited: Sequence[Line], own: Sheets
) -> Iterator[Line]:
    """A page that only one version has does not report again what is edited on the others."""
    starts, wordings = {line.start for line in edited}, {line.wording for line in edited}
    for line, _ in found:
        is_on_both = own.counterparts[line.sheet].share >= SAME
        if line.start not in starts and (is_on_both or line.wording not in wordings):
            is_guide = not is_on_both and own.are_pages and own.is_guide(line)
            yield line._replace(role="guide") if is_guide else line
