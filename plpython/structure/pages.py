"""A page as lines, for the rules that look for furniture on it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..work import Work

# Stored with each passage, so a code keeps its meaning for good.
LINE_NUMBER, TRAILING_LINE_NUMBER, PAGE_NUMBER, RUNNING_HEAD, RUNNING_FOOT, PRINTER_STAMP = range(6)
RIGHT_LINE_NUMBER, DETACHED_LINE_NUMBER = 6, 7

SetAside = tuple[int, int, int]  # start, end and rule

_CHUNK = 500_000


class Page:
    """`lines` keep their line ends. Furniture is blanked in them as the rules find it."""

    __slots__ = ("furniture", "lines", "named", "numbered", "numbers_all", "starts", "strewn")

    def __init__(self, lines: list[str], start: int) -> None:
        self.lines = lines
        self.starts = list(accumulate(map(len, lines), initial=start))
        self.furniture: list[SetAside] = []
        self.numbered: dict[int, int] = {}  # line index to rule, for margin line numbers
        self.numbers_all = False  # Every line of the main text has one, and not every fifth.
        self.named: set[int] = set()  # Lines that a reader says are no heads or feet.
        self.strewn: list[int] = []  # Line numbers that an extractor put between blank lines.

    def set_aside(self, index: int, length: int, rule: int) -> None:
        """Blanks the first `length` characters printed on a line; in a right margin, the last."""
        line = self.lines[index]
        at = (
            len(line.rstrip()) - length
            if rule == RIGHT_LINE_NUMBER
            else len(line) - len(line.lstrip())
        )
        self.lines[index] = line[:at] + " " * length + line[at + length :]
        start = self.starts[index] + at
        self.furniture.append((start, start + length, rule))

    def printed_span(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets of what is printed on some lines."""
        text = "".join(self.lines[first:stop])
        return self.starts[stop] - len(text.lstrip()), self.starts[first] + len(text.rstrip())

    def blanked(self) -> str:
        """A number that had a line to itself leaves no blank line: that joins its text's line."""
        lines = self.lines.copy()
        for index, rule in self.numbered.items():
            if not lines[index].isspace():
                continue
            if rule == TRAILING_LINE_NUMBER and index:
                above = lines[index - 1]
                lines[index - 1] = above.rstrip().ljust(len(above))
            elif rule == LINE_NUMBER and self._is_bare_text(index + 1):
                lines[index] = " " * len(lines[index])
        for index in self.strewn:
            if self._is_bare_text(index + 2):
                lines[index - 1 : index + 2] = [" " * len(lines[index + n]) for n in (-1, 0, 1)]
        return "".join(lines)

    def _is_bare_text(self, index: int) -> bool:
        is_bare = index < len(self.lines) and index not in self.numbered
        return is_bare and not self.lines[index].isspace()


def pages_of(body: str, labels: Sequence[tuple[int, int]], work: Work) -> Iterator[Page]:
    """Where form feeds are missing, a label with another after it ends a page."""
    start = 0
    while start < len(body):
        end = body.find("\f", start) + 1 or len(body)
        inside = labels[bisect_left(labels, (start,)) : bisect_left(labels, (end,))]
        for _, label_end in inside if len(inside) > 1 else ():
            if start < (stop := body.find("\n", label_end, end) + 1) < end:
                yield _page(body, start, stop, work)
                start = stop
        yield _page(body, start, end, work)
        start = end


def _page(body: str, start: int, end: int, work: Work) -> Page:
    lines: list[str] = []
    position = start
    while position < end:
        stop = body.find("\n", position + _CHUNK, end) + 1 or end
        lines += body[position:stop].splitlines(keepends=True)
        work.spend(5 + (stop - position) // 200)
        position = stop
    return Page(lines, start)
