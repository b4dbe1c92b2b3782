"""Page furniture: what typesetting prints around the text, each piece set aside by a rule."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...model.structure import FURNITURE, NOTE, Block, Blocks
from ...text.normalize import mask
from ...work import Work
from ..notes import find_notes
from ..pages import (
    LINE_NUMBER,
    PAGE_NUMBER,
    PRINTER_STAMP,
    RIGHT_LINE_NUMBER,
    RUNNING_FOOT,
    RUNNING_HEAD,
    TRAILING_LINE_NUMBER,
    Page,
    SetAside,
    pages_of,
)
from .given import given_furniture, name_lines
from .line_numbers import may_have_line_numbers, set_aside_line_numbers
from .page_labels import counting_labels, set_aside_labels
from .running_lines import set_aside_running_lines

# By the codes in `pages`.
RULE_NAMES = (
    *("line_number", "line_number", "page_number"),
    *("running_head", "running_foot", "printer_stamp", "line_number", "line_number"),
)
_ROLES = {
    RUNNING_HEAD: "head",
    RUNNING_FOOT: "foot",
    PAGE_NUMBER: "page_number",
    PRINTER_STAMP: "stamp",
}


class Typeset(NamedTuple):
    """A body with its furniture found."""

    blanked: str
    furniture: list[SetAside]  # in order
    blocks: list[Block]  # the reader's that are left, and those that were found
    page_starts: list[int]  # after each form feed
    seams: list[int]  # the same, and where only a label shows that a page ends


def set_aside_furniture(body: str, known: Blocks, work: Work) -> Typeset:
    furniture, found = given_furniture(body, known, work)
    blanked = mask(body, list(chain(*furniture)))
    others = [block for block in known if block.kind != FURNITURE]
    labels = counting_labels(blanked, work)
    if not (labels or "\f" in blanked or may_have_line_numbers(blanked)):
        return Typeset(blanked, furniture, others + found, [], [])
    pages = list(pages_of(blanked, labels, work))
    # Line numbers go first: a numbered line is body text, wherever on the page it stands.
    set_aside_line_numbers(pages, known, work)
    if not found:
        name_lines(pages, blanked, known, work)
        set_aside_running_lines(pages, work)
        set_aside_labels(pages, labels, work)
        found = list(_compared_lines(body, work.each(pages, 20)))
    if not known.of(NOTE) and len(pages) > 1:
        found += find_notes(pages, work)
    blanked = "".join([page.blanked() for page in work.each(pages, 20)])
    return Typeset(
        blanked,
        sorted(chain(furniture, *(page.furniture for page in pages))),
        [block for block in others if not blanked[block.start : block.end].isspace()] + found,
        [page.starts[-1] for page in pages if page.lines[-1].endswith("\f")],
        [page.starts[0] for page in pages[1:]],
    )


def _compared_lines(body: str, pages: Iterable[Page]) -> Iterator[Block]:
    """A block for all furniture but line numbers."""
    for page in pages:
        first = page.starts[0]
        sheet = {"section_start": first} if first and body[first - 1] != "\f" else {}
        for start, end, rule in page.furniture:
            if role := _ROLES.get(rule):
                yield Block(start, end, FURNITURE, {"role": role, "text": body[start:end], **sheet})


def by_passage(
    furniture: Sequence[SetAside], starts: Sequence[int]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The index of each passage that has furniture, and that as a passage keeps it."""
    taken, last = (bisect_left(furniture, (starts[at],)) for at in (0, -1))
    while taken < last:
        place = bisect_left(starts, furniture[taken][0] + 1) - 1
        origin, stop = starts[place], bisect_left(furniture, (starts[place + 1],), taken)
        spans = furniture[taken:stop]
        yield place, tuple([n for a, b, rule in spans for n in (a - origin, b - origin, rule)])
        taken = stop


def printed_line(raw: str, ignored: Sequence[int], offset: int) -> int | None:
    """The number in the margin of the line that an offset into a passage is on."""
    for at in range(0, len(ignored), 3):
        start, end, rule = ignored[at : at + 3]
        if rule == LINE_NUMBER and start <= offset:
            between = raw[end:offset]
            if "\n" not in between.lstrip() and between.count("\n") <= 1:
                following = ignored[at + 3 : at + 4]
                if not following or following[0] > offset:
                    return int(raw[start:end])
        elif rule in (TRAILING_LINE_NUMBER, RIGHT_LINE_NUMBER) and start >= offset:
            is_near = raw.count("\n", offset, start) <= (rule == TRAILING_LINE_NUMBER)
            return int(raw[start:end]) if is_near else None
    return None
