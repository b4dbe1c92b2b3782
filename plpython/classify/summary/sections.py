"""Finds the counterpart of each heading that a change touches."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from ...grammar.labels import caption, is_void, split_title
from ...model.changes import Change
from ...model.structure import HEADING, LEAD_IN
from ...model.versions import Cut
from ...work import Work
from ..categories import MINOR
from .coverage import Coverage
from .folds import Folding

# A title leaves out its marks, such as "## " or a full stop.
_MARKS = 4
# A numbered section succeeds an unnumbered one only if this share of the longer is paired text.
LEAST_SHARED = 0.5
# Two unnumbered ones need this share of the shorter. Less may be a sentence that many have.
LEAST_KEPT = 0.2


class Sections:
    """One version's sections, each named by its heading's index."""

    def __init__(self, cut: Cut, coverage: Coverage) -> None:
        self.cut, self.outline, self.shares = cut, cut.outline, coverage.of
        self.lone: dict[int, int] = {}  # Headings of this version only, each with its change.
        self.partners: dict[int, int] = {}

    def headed_in(self, start: int, end: int) -> range:
        """The sections whose heading is in a change's span."""
        passage_start = self.cut.starts[self.cut.passage_at(start)]
        starts = self.outline.starts
        return range(bisect_left(starts, passage_start), bisect_left(starts, end))

    def titled_near(self, title: str, offset: int) -> int | None:
        sections = self._by_title.get(title.casefold(), ())
        at = bisect_right(sections, self.outline.heading_at(offset))
        near = [section for section in sections[max(at - 1, 0) : at + 1] if self.is_free(section)]
        return near[0] if near else None

    def is_free(self, section: int) -> bool:
        return section not in self.lone and section not in self.partners

    def first_value(self, section: int) -> int:
        """The value id of the passage after its heading, or -1."""
        index = bisect_right(self.cut.starts, self.outline.starts[section])
        return self.cut.value_ids[index] if index < len(self.cut.value_ids) else -1

    def is_text(self, section: int, end: int) -> bool:
        """Whether something that ends there reaches past a section's title."""
        outline = self.outline
        return (
            section >= 0 and end > outline.starts[section] + len(outline.titles[section]) + _MARKS
        )

    def size(self, section: int) -> int:
        ends = self.outline.starts[section + 1 : section + 2] or self.cut.starts[-1:]
        return ends[0] - self.outline.starts[section]

    def is_blank(self, section: int) -> bool:
        """Whether it has a number, but no caption and no text."""
        title = self.outline.titles[section]
        return not caption(title) and self.size(section) <= len(title) + 4 * _MARKS

    def page(self, section: int) -> int:
        return bisect_right(self.cut.page_starts, self.outline.starts[section]) + 1

    @cached_property
    def _by_title(self) -> dict[str, list[int]]:
        sections: dict[str, list[int]] = {}
        for section, title in enumerate(self.outline.titles):
            sections.setdefault(title.casefold(), []).append(section)
        return sections


class Matching:
    def __init__(self, folding: Folding, before: Cut, after: Cut, work: Work) -> None:
        self.old, self.new = (
            Sections(cut, Coverage(folding.changes, cut, is_after, work))
            for cut, is_after in ((before, False), (after, True))
        )
        self.moved: set[int] = set()  # This and the next name sections of the new version.
        self.recaptioned: set[int] = set()
        self.heading_changes: dict[int, int] = {}
        self.headed: dict[int, tuple[range, range]] = {}  # The old and new headings in each change.
        self._shared_text: Counter[tuple[int, int]] = Counter()
        self._paired_headings: set[tuple[int, int]] = set()
        self.shifts: list[int] = []  # For each change, how far the text before it has shifted.
        shift = 0
        for index, change in enumerate(work.each(folding.changes, 4)):
            self.shifts.append(shift)
            if change.category == "furniture" or index in folding.stamps:
                continue
            self._take(index, change, is_shown=folding.folds[index] is None)
            if change.kind == "modified":
                shift = (change.after_end or 0) - (change.before_end or 0)
            else:
                shift += len(change.after_text or "")
                shift -= len(change.before_text or "") if change.kind == "removed" else 0
        self._match_lone_headings(work)

    def link(self, old: int, new: int) -> None:
        self.old.partners[old], self.new.partners[new] = new, old
        self.old.lone.pop(old, None)
        self.new.lone.pop(new, None)

    def _take(self, index: int, change: Change, is_shown: bool) -> None:
        olds = news = range(0)
        if change.before_start is not None:
            olds = self.old.headed_in(change.before_start, change.before_end or 0)
        if change.after_start is not None:
            news = self.new.headed_in(change.after_start, change.after_end or 0)
        self.headed[index] = olds, news
        if change.before_start is not None and change.after_start is not None:
            old = self.old.outline.heading_at(change.before_start)
            new = self.new.outline.heading_at(change.after_start)
            self._shared_text[old, new] += len(change.after_text or "")
        if not (olds or news):
            return
        if len(olds) != len(news):
            # A paragraph that gives its number up to a heading is only renumbered.
            if is_shown or change.category == "renumbering":
                self.old.lone.update(dict.fromkeys(olds, index))
                self.new.lone.update(dict.fromkeys(news, index))
            return
        for old, new in zip(olds, news, strict=True):
            self.heading_changes[new] = index
            if change.kind == "moved" and is_shown:
                self.moved.add(new)
            if self._edits_heading(change, new):
                self.recaptioned.add(new)
            was, now = self.old.outline.titles[old], self.new.outline.titles[new]
            if was == now or caption(was) == caption(now):
                self.link(old, new)
            else:  # They may only share a number, and each have its counterpart elsewhere.
                self.old.lone[old] = self.new.lone[new] = index
                self._shared_text[old, new] += 1
                self._paired_headings.add((old, new))

    def _edits_heading(self, change: Change, section: int) -> bool:
        """A title is cut short, so a long caption can change beyond its end."""
        if not self.new.outline.titles[section].endswith("…"):
            return False
        blocks = self.new.cut.blocks
        edits = (edit for edit in change.edits if edit.category not in MINOR)
        return any(blocks.at(kind, e.after_start - 1) for e in edits for kind in (HEADING, LEAD_IN))

    def _match_lone_headings(self, work: Work) -> None:
        """By a unique title or caption, by a reserved number, or by the text under them."""
        old, new = self.old, self.new
        if not (old.lone and new.lone):
            return
        for key in (str.casefold, caption):
            olds, news = (_unique(side, key, work) for side in (old, new))
            for name in olds.keys() & news.keys() - {""}:
                self.link(olds[name], news[name])
        olds, news = (_unique(side, _label, work) for side in (old, new))
        for label in olds.keys() & news.keys() - {""}:
            titles = old.outline.titles[olds[label]], new.outline.titles[news[label]]
            if any(is_void(split_title(title)[1]) for title in titles):
                self.link(olds[label], news[label])
        for (was, now), shared in self._shared_text.most_common():
            if was in old.lone and now in new.lone and self._share_enough(was, now, shared):
                self.link(was, now)
        # One heading that takes another's place, over text that stays.
        removed = {index: section for section, index in old.lone.items()}
        for now, index in list(new.lone.items()):
            was = removed.get(index - 1, -1)
            if was in old.lone and old.first_value(was) == new.first_value(now) != -1:
                self.link(was, now)

    def _share_enough(self, was: int, now: int, paired: int) -> bool:
        old, new = self.old, self.new
        labels = _label(old.outline.titles[was]), _label(new.outline.titles[now])
        if all(labels) or (was, now) in self._paired_headings:
            return True
        if any(labels):
            return paired >= LEAST_SHARED * max(old.size(was), new.size(now))
        olds, news = old.shares(was), new.shares(now)
        kept = paired + min(olds.unchanged, news.unchanged)
        return kept >= LEAST_KEPT * min(olds.size, news.size)


def _label(title: str) -> str:
    return split_title(title)[0]


def _unique(side: Sections, key: Callable[[str], str], work: Work) -> dict[str, int]:
    names = {section: key(side.outline.titles[section]) for section in work.each(side.lone, 5)}
    counts = Counter(names.values())
    return {name: section for section, name in names.items() if counts[name] == 1}
