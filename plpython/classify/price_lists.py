"""Shows again what looks like a table of contents where the document bears none out.

"Late payment ..... 25" is as likely a fee.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..grammar.contents import (
    LEADER,
    heads_prices,
    is_contents_line,
    is_contents_title,
    leads_to_page,
)
from ..grammar.labels import split_title
from ..model.changes import Change, FigureChange
from ..model.structure import CONTENTS
from ..model.versions import Version
from ..text.normalize import mask
from ..text.tokens import bare_words
from ..work import Work
from .categories import change_category
from .quoting import new_text, old_text

# A list's title or its next entry is sought this many passages away.
REACH = 200
_TITLE_WORDS = 4


def prices(
    changes: Sequence[Change], before: Version, after: Version, work: Work
) -> Iterator[tuple[int, Change]]:
    lists = _Lists(before, work), _Lists(after, work)
    for index, change in enumerate(work.each(changes)):
        # A column of page numbers has its label to show for it.
        edits = [
            n for n, e in enumerate(change.edits) if e.category == "contents" and not e.column_label
        ]
        if edits or (change.category == "contents" and not change.edits):
            is_new = change.after_start is not None
            start = change.edits[edits[0]].after_start if edits else change.after_start
            if not lists[is_new].is_contents((start if is_new else change.before_start) or 0):
                yield index, _as_figures(change, edits)


class _Lists:
    def __init__(self, version: Version, work: Work) -> None:
        self._cut, self._fetch, self._work = version.cut, version.fetch, work
        self._known: dict[int, bool] = {}  # by passage

    def is_contents(self, offset: int) -> bool:
        """Whether a title above the list says so, or half of its entries name headings."""
        if self._cut.blocks.at(CONTENTS, offset):
            return True
        index = self._cut.passage_at(offset)
        if index not in self._known:
            texts = self._list_around(index)
            lines = [line for text in texts.values() for line in text.splitlines()]
            self._known |= dict.fromkeys(texts, self._bear_out(lines))
        return self._known[index]

    def _list_around(self, index: int) -> dict[int, str]:
        """It ends at a sentence or at a title such as "Fees", in either direction."""
        first = max(0, index - REACH)
        ids = self._cut.passage_ids[first : index + REACH]
        passages, texts = self._fetch(set(ids)), {}
        for places in (range(index, first - 1, -1), range(index + 1, first + len(ids))):
            for place in self._work.each(places, 10):
                text = mask(*passages[ids[place - first]]).strip()
                leads_in = text.endswith(":") and len(text.split()) > _TITLE_WORDS
                is_sentence = leads_in or (text.endswith((".", "。")) and not leads_to_page(text))
                if place != index and (is_sentence or heads_prices(text)):
                    break
                texts[place] = text
        return texts

    def _bear_out(self, lines: list[str]) -> bool:
        if any(is_contents_title(line.strip(" #*\t")) for line in lines):
            return True
        entries = [_name(line.rstrip("0123456789\r ")) for line in filter(is_contents_line, lines)]
        return 2 * sum(map(self._headings.__contains__, entries)) >= len(entries) > 0

    @cached_property
    def _headings(self) -> set[tuple[str, ...]]:
        return set(map(_name, self._work.each(self._cut.outline.titles, 4))) - {()}


def _name(title: str) -> tuple[str, ...]:
    words = bare_words(split_title(title.rstrip(LEADER))[1] or title.rstrip(LEADER))
    return tuple(word for word in words if word[0].isalpha())[:_TITLE_WORDS]


def _as_figures(change: Change, numbers: list[int]) -> Change:
    edits, figures = list(change.edits), list(change.figures)
    for number in numbers:
        edits[number] = edit = edits[number]._replace(category="figure")
        figures += _figure(number, edit.removed, edit.inserted)
    if not edits:
        old, new = (
            text.rstrip().rpartition(" ")[2] for text in (old_text(change), new_text(change))
        )
        figures += _figure(None, old.lstrip(LEADER), new.lstrip(LEADER))
    category = change_category([edit.category for edit in edits] or ["figure"])
    return change._replace(
        category=category, edits=edits, figures=sorted(figures, key=lambda f: f.edit or 0)
    )


def _figure(edit: int | None, old: str, new: str) -> list[FigureChange]:
    from ..grammar.conventions import Conventions  # Late, because few pairs need them.
    from ..grammar.figures import lone_figure
    from .figure_pairs import figure_change

    was, now = (lone_figure(text, Conventions(old, new)) for text in (old, new))
    return [figure_change(edit, was and (old, was), now and (new, now))] if was or now else []
