"""Takes numbered paragraphs for provisions, if the other version sets a heading over their like."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...grammar.labels import DECIMAL, head_of, label_at, split_title
from ...model.changes import Change
from ...model.outline import Outline
from ...model.versions import Cut
from ...structure.headings.captions import title_of
from ...work import Work
from ..quoting import new_text, old_text

# One paragraph that trades its number for a heading may be an item that became a section.
FEWEST_HEADED = 2

_Series = tuple[int, str, int]  # the section it is in, what closes a number, and the number's depth


def with_numbered_paragraphs(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> tuple[Cut, Cut]:
    return _widened(changes, before, after, False, work), _widened(
        changes, after, before, True, work
    )


def _widened(changes: Sequence[Change], own: Cut, other: Cut, is_after: bool, work: Work) -> Cut:
    text_of, other_text_of = (new_text, old_text) if is_after else (old_text, new_text)
    numbered: list[tuple[int, Change]] = []
    headed: Counter[_Series | None] = Counter()
    for change in work.each(changes if other.outline.starts else ()):
        text = change.after_text if is_after else change.before_text
        if not (text and text[0].isdigit()) or change.category == "furniture":
            continue
        start, there = change.before_start or 0, change.after_start
        if is_after:
            start, there = change.after_start or 0, change.before_start
        numbered.append((start, change))
        work.spend(5)
        if there is not None and _opens_section(other, there, other_text_of(change)):
            headed[_series(own, start, text_of(change))] += 1
    wanted = {series for series, count in headed.items() if series and count >= FEWEST_HEADED}
    found = {
        own.starts[own.passage_at(start)]: (series[0], title_of(text_of(change)))
        for start, change in work.each(numbered if wanted else (), 10)
        if (series := _series(own, start, text_of(change))) and series in wanted
    }
    return own._replace(outline=_merged(own.outline, found)) if found else own


def _series(cut: Cut, start: int, text: str) -> _Series | None:
    if cut.section_headed_at(start) >= 0:
        return None
    label = label_at(text)
    if not (label and label.form == DECIMAL and head_of(text)):
        return None
    return cut.outline.heading_at(start), label.closer, label.number.count(".")


def _opens_section(cut: Cut, start: int, text: str) -> bool:
    """Whether a passage is, or stands right under, a heading that has the number in its stead."""
    section = cut.outline.heading_at(start)
    if section < 0:
        return False
    distance = cut.passage_at(start) - cut.passage_at(cut.outline.starts[section])
    is_first = distance == 0 or (distance == 1 and not head_of(text))
    return is_first and bool(split_title(cut.outline.titles[section])[0])


def _merged(outline: Outline, paragraphs: dict[int, tuple[int, str]]) -> Outline:
    """`paragraphs` has the parent and the title of each, by its start."""
    entries = dict(
        zip(outline.starts, zip(outline.parents, outline.titles, strict=True), strict=True)
    )
    entries |= paragraphs
    starts = sorted(entries)
    places = {start: place for place, start in enumerate(starts)}
    parents = [entries[start][0] for start in starts]
    return Outline(
        starts,
        [places[outline.starts[parent]] if parent >= 0 else -1 for parent in parents],
        [entries[start][1] for start in starts],
    )
