"""Closes the blank lines that only typesetting put into a paragraph.

The result, the flow, has the offsets of the body. Its lines end in a line feed, and a blank line
in it ends a paragraph.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ...text.normalize import HYPHENS
from ...work import Work
from ..headings.recognition import heading_of
from .breaks import breaks_word, ends_sentence, is_double_spaced, opening_lines

# Text without pages is judged for double spacing in pieces of this size, each by its beginning.
_PIECE, _SAMPLE, _SAMPLE_LINES = 100_000, 20_000, 300
# No line, and no white space between two lines, is looked at beyond this.
_REACH = 2_000

_OTHER_LINE_ENDS = "\f\v\x1c\x1d\x1e\x85\u2028\u2029"
_LONE_RETURN = re.compile(r"\r(?!\n)")
_LAST_BLANK_LINE = re.compile(r"\n(?=[^\S\n]*+\n[^\S\n]*+\S)")
_BLANK_AFTER_HYPHEN = r"{}[^\S\n]*+\n[^\S\n]*+\n"
_PRINTED = re.compile(r"\s*+([^\n]*+)(\n[^\S\n]*+\S)?")

_Patch = tuple[int, str]  # an offset, and what overwrites the text from there


def flow_of(blanked: str, page_starts: Sequence[int], work: Work) -> tuple[str, list[int]]:
    """The flow, and the page breaks that also end a paragraph."""
    text = _with_line_feeds(blanked)
    text = _patched(text, _single_spaced(text, page_starts, work))
    # Blank pages lie within the break that is before them.
    turns = [end for start, end in pairwise([0, *page_starts]) if not text[start:end].isspace()]
    endings = [start for start in work.each(turns, 10) if not _runs_on(text, start, start)]
    joints = {*turns, *_broken_words(text, work)}.difference(endings)
    return _patched(text, _closed(text, work.each(sorted(joints), 5))), endings


def _runs_on(text: str, end: int, start: int) -> bool:
    """Whether the paragraph before `end` goes on after `start`, which is on the next page."""
    above = _line_before(text, end)
    below = _PRINTED.match(text, start)
    if not above or not below or not below[1]:
        return False
    is_heading = not below[2] and heading_of(below[1]) is not None
    return breaks_word(above, below[1]) or not (ends_sentence(above) or is_heading)


def continues_at(text: str, end: int, start: int) -> bool:
    """Whether even the passage goes on there, and no list item or row begins."""
    below = _PRINTED.match(text, start)
    if not below or not _runs_on(text, end, start):
        return False
    return not opening_lines([_line_before(text, end), below[1]], Work())


def line_start(text: str, offset: int) -> int | None:
    """The start of the next printed line, if nothing is printed between it and the offset."""
    found = _PRINTED.match(text, offset, offset + 10 * _REACH)
    if not found or not found[1]:
        return None
    printed = found.start(1)
    start = text.rfind("\n", max(0, printed - 10 * _REACH), printed) + 1
    return start if start and (start >= offset or text[start:offset].isspace()) else None


def _with_line_feeds(text: str) -> str:
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return _LONE_RETURN.sub("\n", text) if "\r" in text else text


def _single_spaced(text: str, page_starts: Sequence[int], work: Work) -> Iterator[_Patch]:
    for page_start, page_end in pairwise([0, *page_starts, len(text)]):
        for start in range(page_start, page_end, _PIECE):
            end = min(start + _PIECE, page_end)
            sample = text[start : min(start + _SAMPLE, end)].split("\n", _SAMPLE_LINES)
            work.spend(len(sample) + (end - start) // 500)
            if is_double_spaced(list(map(str.strip, sample))):
                yield start, _LAST_BLANK_LINE.sub(" ", text[start:end])


def _broken_words(text: str, work: Work) -> Iterator[int]:
    for hyphen in filter(text.__contains__, HYPHENS):
        for gap in work.each(re.finditer(_BLANK_AFTER_HYPHEN.format(hyphen), text), 5):
            below = _PRINTED.match(text, gap.end())
            if below and below[1] and breaks_word(_line_before(text, gap.end()), below[1]):
                yield gap.end()


def _closed(text: str, joints: Iterable[int]) -> Iterator[_Patch]:
    """Blanks every line end but the last in the white space around each joint."""
    done = 0
    for joint in joints:
        if joint > done and (end := line_start(text, joint)):
            start = max(done, _printed_end(text, joint))
            yield start, " " * (end - 1 - start)
            done = end


def _printed_end(text: str, offset: int) -> int:
    start = max(0, offset - 10 * _REACH)
    near = text[max(start, offset - _REACH) : offset]
    stretch = text[start:offset] if near.isspace() else near
    return offset - len(stretch) + len(stretch.rstrip())


def _line_before(text: str, offset: int) -> str:
    end = _printed_end(text, offset)
    return text[max(0, end - _REACH) : end].rpartition("\n")[2].strip()


def _patched(text: str, patches: Iterable[_Patch]) -> str:
    parts: list[str] = []
    position = 0
    for start, patch in patches:
        parts += text[position:start], patch
        position = start + len(patch)
    return "".join([*parts, text[position:]]) if parts else text
