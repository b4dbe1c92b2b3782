"""Finds numbers that count down one side of a page. Whether they are a margin is judged later."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ...work import Work
from ..pages import Page

# A count may skip this many lines, such as a table or a single-spaced quotation.
LONGEST_SKIP = 60

_OPENING = re.compile(r"[ \t]*+(0{0,3}[1-9][0-9]{0,5})(?:\s|$)")
_CLOSING = re.compile(r"(?<!\S)(?<!\.{4} )([1-9][0-9]{0,5})$")  # not after a dot leader


class Margin(NamedTuple):
    is_left: bool
    step: int  # 5 where only every fifth line bears its number


class Count(NamedTuple):
    margin: Margin
    first: int
    lines: list[int]  # the line that bears each number

    @property
    def next(self) -> int:
        return self.first + self.margin.step * len(self.lines)

    def beside(self, page: Page) -> list[str]:
        """The text on each number's line."""
        texts = [page.lines[index].strip() for index in self.lines]
        if self.margin.is_left:
            return [text.lstrip("0123456789").lstrip() for text in texts]
        return [text.rstrip("0123456789").rstrip() for text in texts]


def edge_numbers(page: Page, is_left: bool, work: Work) -> list[tuple[int, int]]:
    """The index and number of each line that opens, or closes, with one."""
    lines = work.each(page.lines)
    found = map(_OPENING.match, lines) if is_left else _closing_numbers(iter(lines))
    return [(index, int(number[1])) for index, number in enumerate(found) if number]


def _closing_numbers(lines: Iterator[str]) -> Iterator[re.Match[str] | None]:
    for line in map(str.rstrip, lines):
        yield _CLOSING.search(line, len(line) - 6) if line[-1:].isdigit() else None


def counts_of(
    page: Page, numbers: list[tuple[int, int]], margin: Margin, work: Work
) -> list[Count]:
    if margin.step > 1:
        return _sparse_counts(page, numbers, margin, work)
    counts: list[Count] = []
    expecting: dict[int, Count] = {}
    for index, number in work.each(numbers, 2):
        count = expecting.get(number)
        if count is None or index - count.lines[-1] > LONGEST_SKIP:
            counts.append(count := Count(margin, number, []))
        else:
            del expecting[number]
        count.lines.append(index)
        rival = expecting.get(number + 1)
        if not rival or len(rival.lines) <= len(count.lines) or index - rival.lines[-1] > 4:
            expecting[number + 1] = count
    return counts


def _sparse_counts(
    page: Page, numbers: list[tuple[int, int]], margin: Margin, work: Work
) -> list[Count]:
    """A line of the text may open with the number too, so only their distances tell."""
    steps = sum(b == a + 1 for (_, a), (_, b) in pairwise(numbers))
    if steps > len(numbers) / 2:  # The lines between count too, as the rows of a list do.
        return []
    due = {index: n for index, n in work.each(numbers) if not n % margin.step}
    counts = []
    for first in work.each(list(due), 5):
        if first in due:
            counts.append(count := Count(margin, due.pop(first), [first]))
            while found := [n for n in _next_lines(page, count) if due.get(n) == count.next]:
                del due[found[0]]
                count.lines.append(found[0])
    return counts


def _next_lines(page: Page, count: Count) -> list[int]:
    """Where the next number may be: if all lines count, every other one, or the printed ones."""
    last, step = count.lines[-1], count.margin.step
    following = range(last + 1, min(last + LONGEST_SKIP, len(page.lines)))
    printed = (index for index in following if not page.lines[index].isspace())
    return [last + step, last + 2 * step, *islice(printed, step - 1, step)]
