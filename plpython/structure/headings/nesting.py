"""Nests headings into an outline."""

from collections.abc import Sequence
from typing import NamedTuple

from ...work import Work

# However a document is numbered, a section path has no more headings than this.
DEEPEST = 9

# A heading never nests under one of a higher rank. Levels 1 to 9 of a styled heading come first.
# Within a rank the document decides: titles hold parts in one code, and parts titles in another.
LAST_LEVEL = 9
ANNEX, DIVISION, SECTION, NUMBERED, CAPITALS, STATEMENT, RUN_IN = range(
    LAST_LEVEL + 1, LAST_LEVEL + 8
)

_HOLD_NOTHING = ("[reserved]", "table of contents", "list of tables", "list of figures")


class Heading(NamedTuple):
    style: str  # Headings of one style are siblings: "chapter", "roman", "decimal2", "level3".
    title: str
    rank: int = NUMBERED
    number: str = ""  # Its label without punctuation at the end: "4.2", "IV".
    has_text: bool = False  # Capitals on the first line of a longer passage.


def parents(headings: Sequence[Heading], work: Work) -> list[int]:
    """For headings in document order, the index of each one's parent, or -1."""
    outline = _Outline(headings)
    for index in work.each(range(len(headings)), 5):
        outline.add(index)
    return outline.parents


class _Outline:
    def __init__(self, headings: Sequence[Heading]) -> None:
        self.headings = headings
        self.parents: list[int] = []
        self.path: list[int] = []  # The open headings, outermost first.
        self.paths_by_style: dict[str, list[int]] = {}  # The path of each style's latest heading.

    def add(self, index: int) -> None:
        heading = self.headings[index]
        following = self.headings[index + 1 : index + 2]
        if (
            heading.style == "decimal1"
            and following
            and following[0].number == f"{heading.number}.1"
        ):
            # It heads decimal sections, so it is not an item of a list within one.
            self.path = [i for i in self.path if not self.headings[i].style.startswith("decimal")]
        ancestors = self._ancestors(heading)[: DEEPEST - 1]
        self.parents.append(ancestors[-1] if ancestors else -1)
        self.paths_by_style[heading.style] = [*ancestors, index]
        holds_nothing = heading.title.lower().rstrip(".").endswith(_HOLD_NOTHING)
        self.path = ancestors if holds_nothing else [*ancestors, index]

    def _ancestors(self, heading: Heading) -> list[int]:
        headings, path = self.headings, self.path
        sibling_path = self.paths_by_style.get(heading.style)
        opens_sequence = heading.number in ("0", "1", "I", "A")
        if heading.style.startswith("decimal") and "." in heading.number:
            stem = heading.number.rpartition(".")[0]
            for depth in reversed(range(len(path))):
                if stem == headings[path[depth]].number:
                    return path[: depth + 1]
                if stem.startswith(headings[path[depth]].number + "."):
                    break
            # 4.3 goes where 4.2 went, whatever came between.
            if sibling_path and headings[sibling_path[-1]].number.rpartition(".")[0] == stem:
                return sibling_path[:-1]
        for depth in reversed(range(len(path))):
            if headings[path[depth]].style == heading.style:
                return path[:depth]
        if sibling_path and heading.rank in (DIVISION, SECTION) and not opens_sequence:
            annexes = [i for i in path if headings[i].rank == ANNEX]
            if annexes and sibling_path[-1] < annexes[0]:
                return sibling_path[:-1]  # The main text resumes.
        if sibling_path and heading.rank == NUMBERED and not opens_sequence:
            divisions = [i for i in path if headings[i].rank < NUMBERED]
            if not divisions or divisions[-1] < sibling_path[-1]:
                return sibling_path[:-1]  # "G." goes where "F." went.
        return self._outranking(heading, opens_sequence)

    def _outranking(self, heading: Heading, opens_sequence: bool) -> list[int]:
        """The open headings that can hold one of a style that is not open."""
        path = self.path
        for depth, opened in enumerate(self.headings[i] for i in path):
            if opened.rank == CAPITALS:
                # Capitals may be a notice or a table's title, so they hold only a list they start
                # and captions that only their type sets off.
                is_item = heading.rank == NUMBERED and heading.style not in ("roman", "note")
                starts_list = (opens_sequence and is_item) or heading.rank >= STATEMENT
                if heading.rank < NUMBERED or (depth == len(path) - 1 and not starts_list):
                    return path[:depth]
            elif opened.rank > heading.rank or _is_deeper_decimal(opened, heading):
                return path[:depth]
        return path


def _is_deeper_decimal(opened: Heading, heading: Heading) -> bool:
    are_decimal = opened.style.startswith("decimal") and heading.style.startswith("decimal")
    return are_decimal and opened.number.count(".") > heading.number.count(".") > 0
