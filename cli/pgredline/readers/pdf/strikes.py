"""Text that is struck through or underlined, by a drawn line or by an annotation."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pgredline.readers.pdf.geometry import Area, Rule, Word
from pgredline.readers.pdf.rules import TOUCH, covers, merged

# In font sizes. Heights are above the baseline.
_STRIKE_HEIGHTS = (0.13, 0.55)
_UNDERLINE_HEIGHTS = (-0.3, 0.05)
_STRIKE_OVERHANG = 8  # It may cross the indent and the tab after a clause's number.
_UNDERLINE_OVERHANG = 1
_MOSTLY_TEXT = 0.6  # of a line's length
_ONE_STROKE = 0.5  # in points

Splitter = Callable[[Word], list[Word]]  # into letters


class Stroke(NamedTuple):
    rule: Rule
    pieces: list[Word]  # that it touches


class Strokes:
    """The lines of one page that mark its text."""

    def __init__(
        self, pieces: list[Word], drawn: list[Rule], struck: list[Area], underlined: list[Area]
    ) -> None:
        visible = [rule for rule in drawn if not rule.white]
        self._across = merged(visible, horizontal=True, apart=_ONE_STROKE)
        self._down = merged(visible, horizontal=False)
        self._pieces = sorted(pieces, key=lambda piece: piece.baseline)
        self._baselines = [piece.baseline for piece in self._pieces]
        self._largest = max([piece.size for piece in pieces], default=0)
        crossing = self._strokes(_STRIKE_HEIGHTS)
        beneath = self._strokes(_UNDERLINE_HEIGHTS)
        used = {stroke.rule for stroke in crossing + beneath}
        self._idle = {_extent(rule) for rule in self._across if rule not in used}
        self._strikes = [s for s in crossing if not self._is_ruling(s, _STRIKE_OVERHANG)]
        self._strikes += self._annotated(struck)
        self._underlines = [s for s in beneath if not self._is_ruling(s, _UNDERLINE_OVERHANG)]
        self._underlines += self._annotated(underlined)

    def split(
        self, pieces: list[Word], letters: Splitter
    ) -> tuple[list[Word], list[Word], list[Word]]:
        """All the pieces, the struck and the underlined. One that is partly marked is split."""
        through, under = _by_piece(self._strikes), _by_piece(self._underlines)
        parted: list[Word] = []
        struck: list[Word] = []
        underlined: list[Word] = []
        for piece in pieces:
            if piece.order not in through and piece.order not in under:
                parted.append(piece)
                continue
            lines = through.get(piece.order, []), under.get(piece.order, [])
            parts = letters(piece) if any(_covers_part(r, piece) for r in lines) else [piece]
            parted += parts
            for rules, marked in zip(lines, (struck, underlined), strict=True):
                marked += [p for p in parts if any(r.start < p.middle < r.end for r in rules)]
        return parted, struck, underlined

    def _strokes(self, heights: tuple[float, float]) -> list[Stroke]:
        low, high = heights
        strokes = []
        for rule in self._across:
            y = rule.position
            touched = [
                piece
                for piece in self._between(
                    y + min(low, 0) * self._largest, y + high * self._largest
                )
                if _overlap(rule, piece) > 0 and low < (piece.baseline - y) / piece.size < high
            ]
            if touched:
                strokes.append(Stroke(rule, touched))
        return strokes

    def _annotated(self, areas: list[Area]) -> Iterable[Stroke]:
        for area in areas:
            rule = Rule(True, area.bottom, area.left, area.right)
            touched = [
                piece
                for piece in self._between(area.top, area.bottom + self._largest)
                if _overlap(rule, piece) > 0
                and area.top < piece.baseline - piece.size / 3 < area.bottom
            ]
            yield Stroke(rule, touched)

    def _between(self, top: float, bottom: float) -> list[Word]:
        return self._pieces[
            bisect_left(self._baselines, top) : bisect_left(self._baselines, bottom)
        ]

    def _is_ruling(self, stroke: Stroke, overhang: float) -> bool:
        """A table's rule or a blank to fill in is as long as it is whatever the text says."""
        rule, pieces = stroke
        walls = [wall.position for wall in self._down if covers(wall, rule.position)]
        meets_left = any(-_ONE_STROKE < wall - rule.start < TOUCH for wall in walls)
        if meets_left and any(-_ONE_STROKE < rule.end - wall < TOUCH for wall in walls):
            return True
        if sum(_overlap(rule, p) for p in pieces) >= _MOSTLY_TEXT * (rule.end - rule.start):
            return False
        bare = min(p.left for p in pieces) - rule.start + rule.end - max(p.right for p in pieces)
        return bare > overhang * pieces[0].size or _extent(rule) in self._idle


def _by_piece(strokes: list[Stroke]) -> dict[int, list[Rule]]:
    rules: dict[int, list[Rule]] = {}
    for rule, touched in strokes:
        for piece in touched:
            rules.setdefault(piece.order, []).append(rule)
    return rules


def _covers_part(rules: list[Rule], piece: Word) -> bool:
    covered = max((_overlap(rule, piece) for rule in rules), default=piece.right - piece.left)
    return len(piece.text) > 1 and piece.right - piece.left - covered > piece.size / 8


def _overlap(rule: Rule, piece: Word) -> float:
    return min(rule.end, piece.right) - max(rule.start, piece.left)


def _extent(rule: Rule) -> tuple[int, int]:
    return round(rule.start), round(rule.end)
