"""The line numbers of a page in columns, some of which stand between the columns."""

from __future__ import annotations

from itertools import pairwise

from pgredline.readers.pdf.columns import NARROWEST_COLUMN, to_columns
from pgredline.readers.pdf.geometry import Word
from pgredline.readers.pdf.lines import to_lines, to_spans
from pgredline.readers.pdf.margins import may_be_line_number

_FEWEST_LINES = 15  # that a count covers
_STRAY_WORDS = 3  # A title or a page number may cross the gutter.


def take_gutter_numbers(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The words without these numbers, and the numbers. A lone margin is left to `margins`."""
    numbers = list(filter(may_be_line_number, words))
    found = (_count(strip, step, words) for strip in _strips(numbers) for step in (1, 5))
    counts = list(filter(None, found))
    if not any(_has_text_on_both_sides(count[0], words) for count in counts):
        return words, []
    taken = [number for count in counts for number in count]
    orders = {number.order for number in taken}
    rest = [word for word in words if word.order not in orders]
    return (rest, taken) if len(to_columns(to_lines(to_spans(rest)))) > 1 else (words, [])


def _strips(numbers: list[Word]) -> list[list[Word]]:
    """Numbers that end one above another, from the top down."""
    strips: list[list[Word]] = []
    for number in sorted(numbers, key=lambda word: word.right):
        if strips and number.right - strips[-1][0].right < number.size / 3:
            strips[-1].append(number)
        else:
            strips.append([number])
    return [sorted(strip, key=lambda word: word.baseline) for strip in strips if len(strip) > 2]


def _count(strip: list[Word], step: int, words: list[Word]) -> list[Word]:
    """Its longest run of numbers that are `step` lines apart, if no text runs through them."""
    runs = [strip[:1]]
    for upper, lower in pairwise(strip):
        is_far = lower.baseline - upper.baseline > 0.9 * step * upper.size
        if not (is_far and int(lower.text) - int(upper.text) == step):
            runs.append([])
        runs[-1].append(lower)
    run = max(runs, key=len)
    if step * len(run) < _FEWEST_LINES:
        return []
    middle, top, bottom = run[-1].middle, run[0].baseline, run[-1].baseline
    crossing = sum(w.left < middle < w.right and top <= w.baseline <= bottom for w in words)
    return run if crossing <= len(run) + _STRAY_WORDS else []


def _has_text_on_both_sides(number: Word, words: list[Word]) -> bool:
    reach = NARROWEST_COLUMN * number.size
    left, right = min(word.left for word in words), max(word.right for word in words)
    return left + reach < number.middle < right - reach
