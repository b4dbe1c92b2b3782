"""Finds margin line numbers: a count that runs down wrapped prose, per page or throughout."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...grammar.cells import is_barred
from ...grammar.notes import marks_in
from ...model.structure import FURNITURE, NOTE, Blocks
from ...work import Work
from ..pages import (
    DETACHED_LINE_NUMBER,
    LINE_NUMBER,
    RIGHT_LINE_NUMBER,
    TRAILING_LINE_NUMBER,
    Page,
)
from .loose_numbers import lone_numbers, loose_counts
from .margin_counts import Count, Margin, counts_of, edge_numbers

# Fewer numbered lines than this prove nothing by themselves.
SHORTEST_PROOF = 5
FULL_PAGE = 15
# What tells a margin from a table's first column or a list: sentences run on from line to line.
RUN_ON_SHARE = 0.2
PROSE_LINE = 20  # characters, on average
MOST_NOTES = 4  # that may be taken for the last lines of a count
MOST_HEAD_LINES = 4  # above the first line that counts

_OPENING_NUMBER = re.compile(r"\n[ \t]*+0{0,3}([1-9][0-9]{0,5})(?=\s)")
_SAMPLE = 200_000

_Counts = list[list[Count]]  # by page


def may_have_line_numbers(body: str) -> bool:
    """A quick test for text without pages."""
    numbers = list(map(int, _OPENING_NUMBER.findall(body, 0, _SAMPLE)))
    steps = sum(b == a + 1 for a, b in pairwise(numbers))
    if steps >= max(SHORTEST_PROOF - 2, body.count("\n", 0, _SAMPLE) // 10):
        return True
    # Testimony that is followed by long exhibits: a count that starts again and again.
    page = list(range(1, FULL_PAGE + 1))
    return sum(n == 1 and numbers[at : at + len(page)] == page for at, n in enumerate(numbers)) > 2


def set_aside_line_numbers(pages: Sequence[Page], known: Blocks, work: Work) -> None:
    loose = _loose_margins(pages, work)
    if not loose or loose[0][1].margin.step == 1:  # It knows which line bears which number.
        _set_aside_margin(pages, known, work)
    for page, count in loose:
        if page.numbered.keys() <= set(count.lines):
            _set_aside(page, count, DETACHED_LINE_NUMBER, work)


def _set_aside_margin(pages: Sequence[Page], known: Blocks, work: Work) -> None:
    """A document has one kind of margin; the commonest kind is tried first."""
    is_numbered = any(b.attributes.get("role") == "line_number" for b in known.of(FURNITURE))
    for is_left in (True, False):
        numbers = [edge_numbers(page, is_left, work) for page in pages]
        for margin in (Margin(is_left, 1), Margin(is_left, 5)):
            counts = [counts_of(*found, margin, work) for found in zip(pages, numbers, strict=True)]
            if margin == (True, 1) and _set_aside_columns(pages, counts, work):
                return
            if accepted := _margins(pages, counts, is_numbered, work):
                for page, found in zip(pages, accepted, strict=True):
                    for count in found:
                        own = count if known.of(NOTE) else _above_notes(page, count)
                        _set_aside(page, own, _rule(page, count), work)
                return


def _margins(
    pages: Sequence[Page], counts: _Counts, is_numbered: bool, work: Work
) -> _Counts | None:
    """`is_numbered` says that the reader has named the line numbers of other pages."""
    accepted = [
        [count for count in work.each(found) if _is_margin(page, count, work)]
        for page, found in zip(pages, counts, strict=True)
    ]
    proven = [count for found in accepted for count in found]
    is_usual = any(count.first == count.margin.step and count.margin.is_left for count in proven)
    if (
        not (is_usual or (is_numbered and proven))
        and sum(len(count.lines) for count in proven) < FULL_PAGE
    ):
        return None
    # A title page or a short last page proves nothing, but follows its neighbours.
    forward = [(index, index - 1) for index in range(1, len(pages))]
    for index, known in [*forward, *((b, a) for a, b in reversed(forward))]:
        if accepted[known] and not accepted[index]:
            near = accepted[known][:1] + accepted[known][-1:]
            fitting = [c for c in work.each(counts[index], 4) if _fits(pages[index], c, near)]
            row = near[0].lines[0]
            accepted[index] = sorted(fitting, key=lambda c: (-len(c.lines), abs(c.lines[0] - row)))[
                :1
            ]
    # So does a page that no form feed parts from the one before.
    for page, found, others in zip(pages, accepted, counts, strict=True):
        starts = {count.lines[0] for count in found}
        ends = {count.lines[-1] for count in found}
        for count in work.each(others) if len(found) > 1 else ():
            follows = count.first == 1 and count.lines[0] - 1 in ends
            if follows and count.lines[0] not in starts and _fits(page, count, found[:1]):
                found.append(count)
                ends.add(count.lines[-1])
    return accepted


def _numbered_text(page: Page, count: Count) -> list[str]:
    """Some PDF extractors put each number on a line of its own, next to its text."""
    texts = [text for text in count.beside(page) if text]
    if (step := count.margin.step) > 1:
        bare = set(range(max(0, count.lines[0] - step + 1), count.lines[-1])) - set(count.lines)
        return texts + [text for index in sorted(bare) if (text := page.lines[index].strip())]
    if 5 * len(texts) > len(count.lines):
        return texts
    neighbours = (page.lines[index - 1].strip() for index in count.lines if index)
    return [text for text in neighbours if text and not text.isdigit()]


def _is_margin(page: Page, count: Count, work: Work) -> bool:
    step = count.margin.step
    fewest = SHORTEST_PROOF if step == 1 else 3
    if len(count.lines) < fewest:
        return False
    work.spend(2 * step * len(count.lines))
    texts = _numbered_text(page, count)
    printed = sum(not line.isspace() for line in page.lines[count.lines[0] : count.lines[-1]])
    return len(texts) >= fewest - 1 and printed <= 3 * step * len(count.lines) and _is_prose(texts)


def _is_prose(texts: Sequence[str]) -> bool:
    run_on = sum(text[0].islower() for text in texts)
    return (
        run_on >= max(2, RUN_ON_SHARE * len(texts))
        and sum(map(len, texts)) >= PROSE_LINE * len(texts)
        and not _is_table(texts)
    )


def _is_table(texts: Sequence[str]) -> bool:
    rows = sum(is_barred(text) or text.rstrip(")%")[-1:].isdigit() for text in texts)
    opens_alike = len(texts) > 2 and 3 * len({text[:12] for text in texts[:60]}) <= len(texts[:60])
    return opens_alike or 3 * rows > 2 * len(texts)


def _fits(page: Page, count: Count, neighbours: Sequence[Count]) -> bool:
    if any(count.first == other.next or count.next == other.first for other in neighbours):
        return len(count.lines) > 1 or bool(_numbered_text(page, count))
    if count.first != count.margin.step:
        return False
    if any(len(count.lines) == len(other.lines) >= 2 * SHORTEST_PROOF for other in neighbours):
        return True
    if count.margin.step > 1:
        above = sum(not line.isspace() for line in page.lines[: min(count.lines[0], 100)])
        if count.lines[0] < count.margin.step - 1 or above > count.margin.step + MOST_HEAD_LINES:
            return False
    elif not any(count.beside(page)) and any(count.lines[0] == o.lines[0] for o in neighbours):
        return not any(line.strip() for line in page.lines[count.lines[-1] + 1 :][:1])
    texts = _numbered_text(page, count)
    return bool(texts) and not _is_table(texts)


def _set_aside_columns(pages: Sequence[Page], counts: _Counts, work: Work) -> bool:
    """Pleading paper, whose margin some extractors give as one block, the same on every page."""
    columns = [
        (page, count)
        for page, found in zip(pages, counts, strict=True)
        for count in work.each(found)
        if count.first == 1 and len(count.lines) >= FULL_PAGE
        if not any(count.beside(page)) and len(_numbered_text(page, count)) <= 1
    ]
    beside_prose = Counter(
        len(count.lines) for page, count in work.each(columns, 30) if _has_prose(page)
    )
    columns = [(page, count) for page, count in columns if beside_prose[len(count.lines)] > 1]
    for page, count in columns:
        _set_aside(page, count, DETACHED_LINE_NUMBER, work)
    return 2 * len(columns) > len(pages)


def _loose_margins(pages: Sequence[Page], work: Work) -> list[tuple[Page, Count]]:
    """With no text beside them, it takes full pages of prose, and most pages, to prove them."""
    lone = [lone_numbers(page, ordinal, work) for ordinal, page in enumerate(pages, 1)]
    for step in (1, 5) if sum(map(len, lone)) > 2 * len(pages) else ():
        counts = list(loose_counts(pages, lone, step, work))
        full = (page for page, count in counts if step * len(count.lines) >= FULL_PAGE)
        proven = sum(map(_has_prose, work.each(full, 30)))
        if proven > 1 and 2 * proven >= len(pages):
            return counts
    return []


def _has_prose(page: Page) -> bool:
    texts = (line.strip() for line in page.lines[:200])
    return _is_prose([text for text in texts if text and not text.isdigit()])


def _above_notes(page: Page, count: Count) -> Count:
    """Footnote 12 may stand below line 11: after a wider gap, and referred to in the text."""
    lines = count.lines
    for at in (
        range(max(2, len(lines) - MOST_NOTES), len(lines)) if count.margin == (True, 1) else ()
    ):
        is_set_off = lines[at] - lines[at - 1] > lines[at - 1] - lines[at - 2]
        if is_set_off and page.lines[lines[at] - 1].isspace():
            marks = marks_in("".join(page.lines[lines[0] : lines[at]]))
            marked = [str(count.first + n) in marks for n in range(at, len(lines))]
            if marked[0] and 2 * sum(marked) >= len(marked):
                return count._replace(lines=lines[:at])
    return count


def _rule(page: Page, count: Count) -> int:
    if not count.margin.is_left:
        return RIGHT_LINE_NUMBER
    if 5 * sum(map(bool, count.beside(page))) > len(count.lines):
        return LINE_NUMBER
    # Numbers on lines of their own come before their text, or after it.
    first, last = count.lines[0], count.lines[-1]
    above = page.lines[first - 1].strip() if first else ""
    below = page.lines[last + 1].strip() if last + 1 < len(page.lines) else ""
    return TRAILING_LINE_NUMBER if len(above) > len(below) else LINE_NUMBER


def _set_aside(page: Page, count: Count, rule: int, work: Work) -> None:
    for index in work.each(count.lines, 2):
        if words := page.lines[index].split():
            if len(words) == 1 and page.lines[index - 1 : index + 2 : 2] == ["\n", "\n"]:
                page.strewn.append(index)
            page.set_aside(index, len(words[0 if count.margin.is_left else -1]), rule)
            if rule != DETACHED_LINE_NUMBER:
                page.numbered[index] = rule
                page.numbers_all = count.margin.step == 1
