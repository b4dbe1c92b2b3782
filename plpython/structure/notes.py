"""Finds the footnotes of paginated text, and the paragraphs that go on across notes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..grammar.cells import is_row, is_rule
from ..grammar.notes import marks_in, opening_label
from ..model.structure import HEADING, NOTE, PARAGRAPH, TABLE, Block, Blocks
from ..work import Work
from .pages import Page
from .passages.breaks import ends_sentence
from .passages.flow import continues_at, line_start

# Notes are looked for in this many lines at the bottom of a page, and marks as far above.
MOST_NOTE_LINES = 120
SHORTEST_FIRST_LINE = 3  # "Id."
# A number follows on from one this far before it, since a note may go unrecognized.
LONGEST_STEP = 3

_Opening = tuple[int, int]  # a line's index, and the number that it opens with


def find_notes(pages: Sequence[Page], work: Work) -> list[Block]:
    """Numbered lines at the foot of a page, if the text refers to them and their numbers run on."""
    notes: list[Block] = []
    is_open = is_after_notes = False
    last = 0
    for page in pages:
        lines = _bottom(page)
        work.spend(5 + len(lines))
        openings = _page_notes(page, lines, last, is_open)
        end = openings[0][0] if openings else lines.stop
        rest = _continuation(page, range(lines.start, end), is_open) if is_after_notes else None
        found = [] if rest is None else [(rest, {"label": str(last), "continued": True})]
        found += [(index, {"label": str(number)}) for index, number in openings]
        for (first, attributes), (stop, _) in pairwise([*found, (lines.stop, {})]):
            notes.append(Block(*page.printed_span(first, stop), NOTE, attributes))
        last = openings[-1][1] if openings else last
        is_after_notes = bool(found)
        is_open = bool(openings) and not ends_sentence(page.lines[lines.stop - 1].strip())
    labels = [int(note.attributes["label"]) for note in notes]
    return notes if set(labels) == {1} or any(b == a + 1 for a, b in pairwise(labels)) else []


def _bottom(page: Page) -> range:
    """The lines below the last that has a number in the margin, down to the last printed one."""
    stop = len(page.lines)
    while stop and page.lines[stop - 1].isspace():
        stop -= 1
    numbered = [index for index in page.numbered if index < stop] if page.numbers_all else ()
    return range(max(stop - MOST_NOTE_LINES, max(numbered, default=0) + 1), stop)


def _page_notes(page: Page, lines: range, last: int, is_open: bool) -> list[_Opening]:
    numbered = [index for index in lines if page.lines[index].lstrip()[:1].isdigit()]
    candidates = [(index, n) for index in numbered if (n := _opening_number(page, index))]
    for at, (first, number) in enumerate(candidates):
        is_due = number == 1 or last < number <= last + LONGEST_STEP
        is_set_off = first == lines.start or _is_gap(page.lines[first - 1])
        if not (is_set_off or (is_due and (is_open or _opens_sentence(page.lines[first])))):
            continue
        is_outside = page.numbers_all or is_rule(page.lines[first - 1])
        clings = page.lines[first].lstrip().removeprefix(str(number))[0].isupper()
        openings = [(first, number)]
        for opening in candidates[at + 1 :]:
            if opening[1] == openings[-1][1] + 1:
                openings.append(opening)
        marks = marks_in("".join(page.lines[max(0, first - MOST_NOTE_LINES) : first]))
        marked = min(2, sum(str(number) in marks for _, number in openings))
        if marked + is_due + (is_outside or clings) > 1 and _is_compact(
            page, range(openings[-1][0], lines.stop)
        ):
            return openings
    return []


def _opening_number(page: Page, index: int) -> int | None:
    """A number with a full stop or a bracket after it opens a paragraph, not a note."""
    line = page.lines[index]
    label, end = opening_label(line) or ("", 0)
    if not label.isdecimal() or line[end - 1] in ".)":
        return None
    text = line[end:].strip() or "".join(page.lines[index + 1 : index + 2]).strip()
    is_worded = len(text) >= SHORTEST_FIRST_LINE and any(map(str.isalpha, text[:12]))
    return int(label) if is_worded and not is_row(line) else None


def _opens_sentence(line: str) -> bool:
    """After its number, as a wrapped line that starts with a figure hardly does."""
    return line.lstrip(" \t0123456789").lstrip('“"')[:1].isupper()


def _is_gap(line: str) -> bool:
    return line.isspace() or is_rule(line)


def _is_compact(page: Page, lines: range) -> bool:
    """The text under a numbered heading has blank lines in it, where a note has hardly any."""
    blanks = sum(page.lines[index].isspace() for index in lines)
    return blanks <= (3 if page.numbers_all else len(lines) // 8)


def _continuation(page: Page, lines: range, is_open: bool) -> int | None:
    """The first line of what is left over from the note on the page before."""
    printed = [index for index in lines if not page.lines[index].isspace()]
    if not printed:
        return None
    first = printed[-1]
    while first > printed[0] and not _is_gap(page.lines[first - 1]):
        first -= 1
    if _is_gap(page.lines[first]):
        return None
    is_outside = (page.numbers_all and first == printed[0]) or is_rule(page.lines[first - 1])
    is_set_off = _is_gap(page.lines[first - 1]) and first > printed[0]
    runs_on = page.lines[first].lstrip()[0].islower()
    is_left_over = (is_open or runs_on) if is_outside else (is_set_off and is_open and runs_on)
    return first if is_left_over else None


def placed_notes(flow: str, seams: Sequence[int], known: Blocks, work: Work) -> Iterator[Block]:
    """The notes that have lines to themselves. One that parts a paragraph says `interrupts`."""
    runs: list[list[Block]] = []
    for note in work.each(known.of(NOTE), 10):
        following = line_start(flow, note.end)
        if following is None and flow[note.end : note.end + 1000].strip():
            continue
        if runs and flow[runs[-1][-1].end : note.start].isspace():
            runs[-1].append(note)
        else:
            runs.append([note])
    page_tops = {line_start(flow, seam) for seam in work.each(seams if runs else (), 3)}
    for first, *others in work.each(runs, 10):
        below = line_start(flow, (others or [first])[-1].end)
        is_named = below and any(known.at(kind, below) for kind in (PARAGRAPH, HEADING, TABLE))
        if below and below in page_tops and not is_named and continues_at(flow, first.start, below):
            first = first._replace(attributes={**first.attributes, "interrupts": True})
        yield from (first, *others)
