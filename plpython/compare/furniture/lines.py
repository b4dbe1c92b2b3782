"""A version's heads, feet and page numbers by sheet, with the numbers that count its pages."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...grammar.cells import without_bars
from ...grammar.pages import (
    NUMBER_FIELD,
    PageNumber,
    numbers_in,
    page_label,
    with_fields,
    without_total,
)
from ...model.structure import FURNITURE
from ...model.versions import Cut
from ...text.normalize import normalize
from ...work import Work
from .sheets import has_sections

# A count may skip this many pages, as odd and even heads and blank pages make it do.
NEAR = 3


class Run:
    """Numbers that count on from page to page."""

    def __init__(self, sheet: int, offset: int) -> None:
        self.first_sheet = self.last_sheet = sheet
        self.offset = offset  # a number less its sheet

    @property
    def first(self) -> int:
        return self.first_sheet + self.offset


class Count(NamedTuple):
    start: int  # in its line
    end: int  # of the total, if one follows that pagination explains
    number_end: int
    value: int
    run: Run


class Line(NamedTuple):
    start: int
    text: str
    role: str
    sheet: int
    counts: Sequence[Count]
    wording: str  # Its words, with NUMBER_FIELD for each count. A page number is only that.
    form: str = ""  # The same, but with the words and dashes around a page number.

    def has_total(self) -> bool:
        return any(count.end > count.number_end for count in self.counts)

    def blanked(self, keeps_total: bool = False) -> str:
        """Without what differs by page or by format."""
        counts = [c._replace(end=c.number_end) if keeps_total else c for c in self.counts]
        return without_bars(with_fields(_with_counts(self.text, counts, None), None))

    def on_sheet(self, sheet: int) -> str:
        """Its words, had it been printed on another page."""
        values = [str(count.run.offset + sheet) for count in self.counts]
        text = _with_counts(self.text, self.counts, values)
        return words_of(with_fields(text, sheet + 1))


def words_of(text: str) -> str:
    return normalize(without_bars(text))


class LineReader:
    """For both versions, which print mostly the same lines."""

    def __init__(self, is_repaginated: bool, work: Work) -> None:
        """`is_repaginated` says that one version has more pages than the other."""
        self._is_repaginated, self._work = is_repaginated, work
        self._numbers_in, self._wording_of = cache(numbers_in), cache(_wording_of)

    def by_sheet(self, cut: Cut, starts: Sequence[int]) -> list[list[Line]]:
        blocks, work, are_pages = cut.blocks.of(FURNITURE), self._work, not has_sections(cut)
        numbered = [
            (
                bisect_right(starts, attributes.get("section_start", start)) - 1,
                self._numbers_in(attributes["text"]) if are_pages else (),
            )
            for start, _, _, attributes in work.each(blocks, 8)
        ]
        runs = _runs([line for line in numbered if line[1]], work)
        lines: list[list[Line]] = [[] for _ in starts]
        for block, (sheet, numbers) in zip(work.each(blocks, 8), numbered, strict=True):
            text, role = block.attributes["text"], block.attributes["role"]
            counts = list(_counts(numbers, runs, sheet, self._is_repaginated))
            wording = self._wording_of(_with_counts(text, counts, [NUMBER_FIELD] * len(counts)))
            lines[sheet].append(Line(block.start, text, role, sheet, counts, *wording))
        return lines


def _runs(
    lines: Sequence[tuple[int, Sequence[PageNumber]]], work: Work
) -> dict[tuple[int, PageNumber], Run]:
    """The run of each number that counts, by its sheet."""
    counting: dict[tuple[str, int], set[int]] = defaultdict(set)
    standing: dict[tuple[str, int, bool], set[int]] = defaultdict(set)
    for sheet, numbers in work.each(lines, 4):
        for number in numbers:
            standing[number.lead, number.value, number.is_roman].add(sheet)
            for place in _places(number):
                counting[place, number.value - sheet].add(sheet)
    runs: dict[tuple[int, PageNumber], Run] = {}
    latest: dict[int, Run] = {}
    for sheet, numbers in work.each(lines, 10):
        near = [*range(sheet - NEAR, sheet), *range(sheet + 1, sheet + NEAR + 1)]
        for number in numbers:
            offset = number.value - sheet
            counts_on = standing[number.lead, number.value, number.is_roman].isdisjoint(
                near
            ) and any(not counting[place, offset].isdisjoint(near) for place in _places(number))
            if counts_on or number.is_labelled:
                run = latest.get(offset)
                if not run or sheet - run.last_sheet > NEAR:
                    run = latest[offset] = Run(sheet, offset)
                run.last_sheet = sheet
                runs[sheet, number] = run
    return runs


def _places(number: PageNumber) -> tuple[str, ...]:
    """A count follows one word on every page, or keeps to the ends of its lines."""
    return (number.lead, "") if number.is_outer else (number.lead,)


def _counts(
    numbers: Sequence[PageNumber],
    runs: dict[tuple[int, PageNumber], Run],
    sheet: int,
    is_repaginated: bool,
) -> Iterator[Count]:
    for number in numbers:
        if run := runs.get((sheet, number)):
            is_true = abs(number.total - run.last_sheet - run.offset) < NEAR
            end = number.total_end if is_repaginated or is_true else number.end
            yield Count(number.start, end, number.end, number.value, run)


def _wording_of(text: str) -> tuple[str, str]:
    """A line's wording and form, from its text with a field for each count."""
    form = without_total(words_of(text))
    return page_label(form) or form, form


def _with_counts(text: str, counts: Sequence[Count], values: Sequence[str] | None) -> str:
    for index, (start, end, *_) in reversed(list(enumerate(counts))):
        text = text[:start] + (values[index] if values else " " * (end - start)) + text[end:]
    return text
