"""Compares the heads, feet and page numbers of corresponding pages and sections."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...model.changes import Change
from ...model.regions import Region
from ...model.structure import FURNITURE
from ..pairing.links import Pairing
from ..side import Side
from .claims import Claims
from .lines import Line, LineReader
from .matching import Sheets, differences
from .reporting import Difference, reported
from .sheets import EXACT, SAME, counterparts, sheet_starts

# Longer text is not one page's furniture.
LONGEST_CLAIM = 1_000


class Furniture:
    def __init__(self, pairing: Pairing, gaps: Sequence[Region]) -> None:
        self._pairing, self._gaps = pairing, gaps
        self._starts = sheet_starts(pairing.before.cut), sheet_starts(pairing.after.cut)
        self._differs = _printed(pairing.before, self._starts[0]) != _printed(
            pairing.after, self._starts[1]
        )

    @cached_property
    def _sheets(self) -> list[Sheets]:
        pairing, starts = self._pairing, self._starts
        reader = LineReader(len(starts[0]) != len(starts[1]), pairing.work)
        cuts = pairing.before.cut, pairing.after.cut
        return [
            Sheets(cut, own, reader.by_sheet(cut, own), others)
            for cut, own, others in zip(
                cuts, starts, counterparts(pairing, self._gaps, *starts), strict=True
            )
        ]

    @cached_property
    def _claims(self) -> tuple[Claims, Claims]:
        (olds, news), work = self._sheets, self._pairing.work
        return Claims(olds, news, work), Claims(news, olds, work)

    def claims(self, side: Side, start: int, text: str) -> bool:
        """Whether lines that only one side has as text are the other side's furniture there."""
        if not self._differs or len(text) > LONGEST_CLAIM:
            return False
        return self._claims[side is self._pairing.after].claim(start, text)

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


def _both_ways(olds: Sheets, news: Sheets, pairing: Pairing) -> list[Difference]:
    removed = list(differences(olds, news, pairing.work))
    added = list(differences(news, olds, pairing.work))
    pairs = {(new.start, old.start): (old, new) for old, new in removed if new}
    pairs.update({(new.start, old.start): (old, new) for new, old in added if old})
    edited = [pairs[starts] for starts in sorted(pairs)]
    return [
        *edited,
        *((old, None) for old in _unpaired(removed, [old for old, _ in edited], olds, news)),
        *((None, new) for new in _unpaired(added, [new for _, new in edited], news, olds)),
    ]


def _unpaired(
    found: Sequence[tuple[Line, Line | None]], edited: Sequence[Line], own: Sheets, other: Sheets
) -> Iterator[Line]:
    """A page that only one version has does not report again what is edited on the others."""
    starts, wordings = {line.start for line in edited}, {line.wording for line in edited}
    for line, _ in found:
        share = own.counterparts[line.sheet].share
        if line.start not in starts and (share >= SAME or line.wording not in wordings):
            is_guide = share < EXACT and own.are_pages and own.is_guide(line, other)
            yield line._replace(role="guide") if is_guide else line
