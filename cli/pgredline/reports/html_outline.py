"""The page's outline: the sections that have changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pgredline.reports.model import SECTION_SEPARATOR, Change
from pgredline.reports.typesetting import one_line

_DEEPEST = 8


@dataclass
class Section:
    number: int
    title: str
    first_change: str
    count: int = 0
    children: list[Section] = field(default_factory=list)


class Outline(NamedTuple):
    sections: list[Section]
    numbers: dict[str | None, int]  # of the innermost entry, by a change's section


def outline(changes: Sequence[Change]) -> Outline:
    """A heading that holds all the changes is left out."""
    root = Section(0, "", "")
    known: dict[tuple[str, ...], Section] = {(): root}
    numbers = {}
    for change in changes:
        titles = one_line(change.section or "(no section)").split(SECTION_SEPARATOR)
        path: tuple[str, ...] = ()
        for title in titles[:_DEEPEST]:
            parent, path = known[path], (*path, title)
            if path not in known:
                known[path] = Section(len(known), title, change.change_id)
                parent.children.append(known[path])
            known[path].count += 1
        numbers[change.section] = known[path].number
    while len(root.children) == 1 and len(root.children[0].children) > 1:
        root = root.children[0]
    return Outline(root.children if any(numbers) else [], numbers)
