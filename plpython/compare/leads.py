"""The headings and lead-ins that say what the passages under them are about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from functools import cached_property

from ..grammar.labels import bullet_end, caption, split_title
from ..model.structure import TABLE
from ..structure.headings.recognition import is_only_title
from .side import Side

# A lead-in stands at most so many passages above what it introduces.
REACH = 40
# Without a colon it is a line of a few words, and of fewer if it ends like a sentence.
MOST_WORDS, MOST_WORDS_WITH_STOP = 6, 3

Path = tuple[str, ...]


class Leads:
    """Of one version's main text."""

    def __init__(self, side: Side, other: Side) -> None:
        self._side, self._outline, self._other = side, side.cut.outline, other.cut.outline
        self._paths: dict[int, Path] = {-1: ()}

    def is_heading(self, index: int) -> bool:
        return self._side.starts[index] in self._sections

    def headings(self, indexes: Iterable[int]) -> list[int]:
        starts, sections = self._side.starts, self._sections
        return [index for index in indexes if starts[index] in sections] if sections else []

    def caption(self, index: int) -> str:
        """Empty for any other passage than a heading, and for a heading that is only a number."""
        section = self._sections.get(self._side.starts[index])
        return "" if section is None else caption(self._outline.titles[section])

    def label(self, index: int) -> str:
        """Of a heading. Empty if it has none."""
        return split_title(self._outline.titles[self._sections[self._side.starts[index]]])[0]

    def name(self, index: int) -> Hashable:
        """The same for a lead in both versions, even if a heading was renumbered or retitled."""
        section = self._sections.get(self._side.starts[index])
        return (section is not None and self._section_name(section)) or self._side.values[index]

    def path(self, index: int) -> Path:
        """The headings above a passage. An outer one that only this version has is left out."""
        section = self._outline.heading_at(self._side.starts[index])
        if section not in self._paths:
            titles = self._outline.titles
            own, *outer = map(titles.__getitem__, self._outline.holders(section))
            shared = (title for title in outer if title in self._other_titles)
            self._paths[section] = (self._section_name(section) or own, *shared)
        return self._paths[section]

    def stands_alone(self, index: int) -> bool:
        """Whether a heading is all of its passage, and does not run into its text."""
        title = self._outline.titles[self._sections[self._side.starts[index]]]
        return is_only_title(self._side.text(index), title)

    def under(self, index: int) -> range:
        """The passages of a heading's section and subsections."""
        side, outline = self._side, self._outline
        section = self._sections[side.starts[index]]
        end = section + 1
        while end < len(outline.starts) and outline.parents[end] >= section:
            end += 1
        if end == len(outline.starts):
            return range(index + 1, side.main.stop)
        return range(index + 1, bisect_left(side.starts, outline.starts[end], 0, side.main.stop))

    def above(self, index: int) -> tuple[int, int]:
        """The span of passages that `lead_in` reads."""
        section = self._outline.heading_at(self._side.starts[index])
        start = self._outline.starts[section] if section >= 0 else 0
        return max(index - REACH, self._side.passages_in(start, start + 1).start), index + 1

    def lead_in(self, index: int) -> int | None:
        """The nearest one above a passage, within its section."""
        return next(filter(self.is_lead_in, reversed(range(self.above(index)[0], index))), None)

    def is_lead_in(self, index: int) -> bool:
        side = self._side
        text = side.text(index).strip().rstrip("*_")
        if self.is_heading(index) or side.cut.blocks.at(TABLE, side.starts[index]):
            return False
        if text.endswith((":", "：", "—")):
            return True
        words = split_title(text)[1].split(None, MOST_WORDS)
        if not words or not words[0].lstrip("*_")[:1].isupper() or bullet_end(text):
            return False
        if text[-1] == ".":
            return len(words) <= MOST_WORDS_WITH_STOP
        return len(words) <= MOST_WORDS and (text[-1].isalnum() or text[-1] == ")")

    def _section_name(self, section: int) -> str:
        """Its caption, or its number if only this version has the caption."""
        title = self._outline.titles[section]
        own = caption(title)
        if not own or title in self._other_titles or own in self._other_captions:
            return own
        return split_title(title)[0] or own

    @cached_property
    def _other_captions(self) -> set[str]:
        """Of the headings that only the other version has."""
        return set(map(caption, self._other_titles.difference(self._outline.titles)))

    @cached_property
    def _sections(self) -> dict[int, int]:
        starts = self._outline.starts
        return dict(zip(starts, range(len(starts)), strict=True))

    @cached_property
    def _other_titles(self) -> set[str]:
        return set(self._other.titles)
