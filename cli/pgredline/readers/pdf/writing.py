"""Lines of words as text."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import attrgetter

from pgredline.readers.blocks import CELL_SEPARATOR
from pgredline.readers.markers import LEADER
from pgredline.readers.pdf import scripts
from pgredline.readers.pdf.geometry import Line, Word
from pgredline.readers.pdf.lines import to_lines, to_spans
from pgredline.readers.pdf.styled import Styled

_TOUCHING = 0.08  # in font sizes
# A leader is as long as the space left on its line, so its length says nothing.
_LEADER = re.compile(r" ?\.(?: ?\.){5,} ?")
_STYLE = attrgetter("style")


@dataclass(frozen=True)
class Writer:
    mirrored: bool  # The page reads from right to left.
    mixes_directions: bool

    def line(self, line: Line) -> Styled:
        if line.is_row:
            written = Styled.joined(CELL_SEPARATOR, map(self.cell, line.spans[0].cells))
        else:
            written = self._words(_from_left_to_right(line))
        return numbered(line.number, written)

    def lines(self, lines: list[Line]) -> Styled:
        return Styled.joined("\n", [text for line in lines if (text := self.line(line)).text])

    def cell(self, words: list[Word]) -> Styled:
        return unwrapped([self.line(line) for line in to_lines(to_spans(words))])

    def _words(self, words: list[Word]) -> Styled:
        words = [word for word in words if not word.deleted]
        if self.mixes_directions:
            words = scripts.in_spoken_order(words, self.mirrored)
        runs = []
        for style, group in groupby(words, key=_STYLE):
            text = " ".join([word.text for word in group])
            runs.append(Styled(text, [(0, len(text), name, value) for name, value in style]))
        written = runs[0] if len(runs) == 1 else Styled.joined(" ", runs)
        return written.replaced(_LEADER, LEADER) if written.text.count(".") > 5 else written


def numbered(number: str, line: Styled) -> Styled:
    """A line's number takes on its markup, which then runs on unbroken from the line before."""
    if not number:
        return line
    markup = [
        (0, len(number), *s[2:]) for s in line.stretches if not s[0] and isinstance(s[3], str)
    ]
    return Styled.joined(" ", [Styled(number, markup), line]) if line.text else Styled(number)


def unwrapped(lines: list[Styled]) -> Styled:
    """The lines of a cell as one. A word that ends in a hyphen goes straight on."""
    parts: list[Styled] = []
    for line in lines:
        if parts and line.text and ends_in_hyphen(parts[-1].text):
            parts[-1] = Styled.joined("", [parts[-1], line])
        elif line.text:
            parts.append(line)
    return Styled.joined(" ", parts)


def ends_in_hyphen(text: str) -> bool:
    return text.endswith("-") and text[-2:-1].isalnum()


def _from_left_to_right(line: Line) -> list[Word]:
    """A word or a letter may be drawn long after its neighbours, as when it was edited."""
    if len(line.spans) < 2:
        return line.words
    placed = sorted(
        ((word, index) for index, span in enumerate(line.spans) for word in span.words),
        key=lambda pair: pair[0].left,
    )
    if any(b.left < a.right - a.size / 2 for (a, _), (b, _) in pairwise(placed)):
        return line.words  # One text is printed over another.
    words = [placed[0][0]]
    for (_, last_span), (word, span) in pairwise(placed):
        last = words[-1]
        touches = abs(word.left - last.right) < _TOUCHING * line.size and not word.spaced
        if touches and span != last_span and word.deleted == last.deleted:
            words[-1] = replace(last, text=last.text + word.text, right=word.right)
        else:
            words.append(word)
    return words
