"""Tells the lines of a cover, a contents list or a signature block from provisions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from ...grammar.labels import split_title
from ...model.changes import Change
from ...model.outline import Outline
from ...structure.headings.captions import LONGEST_CAPTION, title_of
from ...text.raw import collapse
from ..quoting import new_text, old_text

LONGEST_COVER = 600  # characters under one heading
MOST_SENTENCES = 2  # on a cover, such as a long title and an enacting clause
SHORTEST_SENTENCE = 6  # words


class Covers:
    """Only a version that numbers its provisions shows which headings are something else."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline

    def holds(self, section: int, changes: Sequence[Change]) -> bool:
        """Of a section that came, went or moved by these changes."""
        title = self._outline.titles[section]
        texts = [new_text(change) or old_text(change) for change in changes]
        is_bare = len(texts) == 1 and len(texts[0]) <= LONGEST_CAPTION
        if is_bare and title_of(texts[0].strip("#* ")) == title and self._last[title] > section:
            return True  # It only announces a later heading.
        if self._front is None or split_title(title)[0]:
            return False
        if sum(map(len, texts)) > LONGEST_COVER or any(map(_binds, changes)):
            return False
        sentences = sum(_is_sentence(text) for text in texts if collapse(text) != title)
        if title in self._front:  # A back cover repeats the front's lines.
            return sentences <= MOST_SENTENCES
        return not sentences and section not in self._outline.parents[section + 1 : section + 2]

    @cached_property
    def _last(self) -> dict[str, int]:
        return dict(zip(self._outline.titles, count()))

    @cached_property
    def _front(self) -> set[str] | None:
        """The titles before the first numbered one."""
        titles = self._outline.titles
        first = next((at for at, title in enumerate(titles) if split_title(title)[0]), None)
        return None if first is None else set(titles[:first])


def _binds(change: Change) -> bool:
    return change.category == "obligation" or any(f.kind == "amount" for f in change.figures)


def _is_sentence(text: str) -> bool:
    return "。" in text or (text.rstrip().endswith(".") and len(text.split()) >= SHORTEST_SENTENCE)
