"""Page furniture: what typesetting prints around the text, each piece set aside by a rule."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.structure import Block
from ...work import Work
from ..pages import LINE_NUMBER, RIGHT_LINE_NUMBER, TRAILING_LINE_NUMBER, Page
from .line_numbers import set_aside_line_numbers
from .page_labels import set_aside_labels
from .running_lines import set_aside_running_lines

# By the codes in `pages`.
RULE_NAMES = (
    *("line_number", "line_number", "page_number"),
    *("running_head", "running_foot", "printer_stamp", "line_number", "line_number"),
)


def set_aside_furniture(
    pages: Sequence[Page], labels: Sequence[tuple[int, int]], work: Work
) -> list[Block]:
    # Line numbers go first: a numbered line is body text, wherever on the page it stands.
    set_aside_line_numbers(pages, work)
    running_lines = set_aside_running_lines(pages, work)
    set_aside_labels(pages, labels, work)
    return running_lines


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
