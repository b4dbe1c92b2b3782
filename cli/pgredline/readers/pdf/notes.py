"""The footnotes at the bottom of a page or of a column."""

from __future__ import annotations

import re
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pgredline.readers.markers import superscript
from pgredline.readers.pdf.geometry import CLOSED, SMALLER, Frame, Line, Rule, Word
from pgredline.readers.pdf.lines import own_line, usual_size
from pgredline.readers.pdf.words import LEVELLED, RAISED

MARK = re.compile(rf"[{RAISED}]+|(?<![*†‡])[*†‡]{{1,3}}(?![*†‡])")

_PLAIN_LABEL = re.compile(r"(\d{1,4})(?:[.)]?$|(?=[^\d\s.,%a-z]))")
_PAGE_NUMBER = re.compile(r"(?:page )?[\W\d]*\d\W*(?:of \d+)?|[ivx]+", re.I)
# In font sizes:
_WIDEST_GAP = 2.6
_GAP_BEFORE_FOOT = 1.6
_SEPARATOR_INDENT = 4
_SHORTEST_SEPARATOR = 30  # in points
_LONGEST_FOOT = 3  # lines
_FOOT_DEPTH = 0.8


class Note(NamedTuple):
    label: str | None  # None for what may be the rest of a note from the page before
    lines: list[Line]
    is_ruled_off: bool


class NoteFinder:
    def __init__(self, words: list[Word], rules: list[Rule], frame: Frame) -> None:
        self._frame = frame
        self._rules = [
            rule
            for rule in rules
            if rule.horizontal and not rule.white and rule.end - rule.start > _SHORTEST_SEPARATOR
        ]
        self._called: dict[str, float] = {}  # the height of each label's highest mark
        for word in [word for word in words if not word.text.isascii() or "*" in word.text]:
            for mark in MARK.finditer(word.text):
                if mark[0][0] in RAISED or mark.start():
                    label = mark[0].translate(LEVELLED)
                    self._called[label] = min(word.baseline, self._called.get(label, inf))

    def split(self, lines: list[Line], foot: int) -> tuple[list[Line], list[Note], list[Line]]:
        """The lines above the notes, the notes, and the lines below. The foot starts at `foot`."""
        written = [index for index, line in enumerate(lines) if line.spans and not line.is_row]
        for start in written[1:]:
            ruled_off = self._is_ruled_off(lines, start)
            upper, line = lines[start - 1], lines[start]
            if not (ruled_off or line.size < SMALLER * upper.size or self._label(line)):
                continue
            end = self._end(lines, start, foot)
            rest = [line for line in lines[end:foot] if line.spans]
            if len(rest) > _LONGEST_FOOT or any(
                line.is_row or self._frame.depth(line.baseline) < _FOOT_DEPTH for line in rest
            ):
                continue
            groups = self._groups(lines[start:end])
            labelled = groups[-1][0] is not None
            smaller = _size(line) < SMALLER * usual_size(lines[:start])
            is_prose = all(len(line.spans) < 2 for line in lines[start:end])
            may_go_on = smaller and ruled_off and is_prose and start < foot
            if (smaller or ruled_off) if labelled else may_go_on:
                notes = [Note(label, own, ruled_off) for label, own in groups]
                return lines[:start], notes, lines[end:]
        return lines[:foot], [], lines[foot:]

    def _is_ruled_off(self, lines: list[Line], index: int) -> bool:
        upper, line = lines[index - 1], lines[index]
        top, bottom = upper.baseline + upper.size / 3, line.baseline - line.size / 2
        return any(
            top < rule.position < bottom
            and bottom - rule.position < _WIDEST_GAP * line.size
            and abs(rule.start - line.first.left) < _SEPARATOR_INDENT * line.size
            for rule in self._rules
        )

    def _end(self, lines: list[Line], start: int, foot: int) -> int:
        size, upper = _size(lines[start]), lines[start]
        for index, line in enumerate(lines[start + 1 :], start + 1):
            if not line.spans:
                continue
            gap = (line.baseline - upper.baseline) / size
            # A quotation that was pasted into a note may have kept the size of its source.
            runs_on = line.first.text[0].islower() and not CLOSED.search(upper.last.text)
            is_larger = SMALLER * _size(line) > size and not (runs_on and gap < _GAP_BEFORE_FOOT)
            if (gap > _WIDEST_GAP and not upper.is_row) or is_larger:
                return index
            may_be_foot = index >= foot or _PAGE_NUMBER.fullmatch(line.text)
            if gap > _GAP_BEFORE_FOOT and may_be_foot and not self._label(line):
                return index
            if self._is_ruled_off(lines, index) and not (line.is_row or upper.is_row):
                return index
            upper = line
        return len(lines)

    def _label(self, line: Line) -> str | None:
        if not line.spans or line.is_row or not self._called:
            return None
        text = line.first.text
        found = MARK.match(text) or _PLAIN_LABEL.match(text)
        if not found or (found.end() == len(text) and len(line.words) == 1):
            return None
        label = found[found.re.groups].translate(LEVELLED)
        return label if self._called.get(label, inf) < line.baseline + line.size / 2 else None

    def _groups(self, lines: list[Line]) -> list[tuple[str | None, list[Line]]]:
        groups: list[tuple[str | None, list[Line]]] = []
        right = max(line.last.right for line in lines if line.spans)
        upper = None
        for line in lines:
            label = self._label(line)
            if label and upper and line.first.text[0].isdecimal():
                # A wrapped line may start with a number too.
                ended = CLOSED.search(upper.last.text) or upper.last.right < right - 3 * upper.size
                previous = groups[-1][0] or ""
                is_next = not previous.isdecimal() or int(label) == int(previous) + 1
                label = label if is_next and (ended or line.first.text != label) else None
            if label or not groups:
                groups.append((label, []))
            groups[-1][1].append(line)
            upper = line if line.spans else upper
        return groups


def _size(line: Line) -> float:
    """Of its text, whatever the size of a label."""
    return own_line(line.spans[-1]).size


def with_raised_label(note: Note) -> list[Line]:
    """Gives the note's label one spelling: raised, and followed by a space."""
    label, lines, _ = note
    if label:
        words = lines[0].spans[0].words
        first = words[0]
        rest = first.text[len(label) :]
        mark = replace(first, text=superscript(label), style=())
        words[:1] = [mark, replace(first, text=rest, spaced=True)] if rest.strip(".)") else [mark]
    return lines
