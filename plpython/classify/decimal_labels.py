"""Finds the edited decimals, such as "4.2" before a caption, that count on from other labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..model.changes import Change
from ..model.regions import Region
from ..model.versions import Cut
from ..work import Work
from .quoting import new_span, new_text, old_span, old_text


def sequenced_labels(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> Iterator[tuple[int, list[int]]]:
    found = [
        (index, number, edit)
        for index, change in enumerate(work.each(changes))
        if change.category == "figure"
        for number, edit in enumerate(change.edits)
        if "." in edit.removed[1:3] and edit.column_label is None and _is_label(change, number)
    ]
    if not found:
        return
    bearers = _bearers(changes, before, after, work)
    for index, number, edit in work.each(found, 5):
        own = {
            index,
            *_own_titles(before, edit.before_start),
            *_own_titles(after, edit.after_start),
        }
        if all(
            any(bearers[name] - own for name in _neighbours(label))
            for label in (edit.removed, edit.inserted)
        ):
            yield index, [number]


def _is_label(change: Change, number: int) -> bool:
    from .renumbering import relabelling  # Late, because few pairs need it.

    edit = change.edits[number]
    span = Region(*old_span(change, edit), *new_span(change, edit))
    old, new = relabelling(old_text(change), new_text(change), span) or (None, None)
    return bool(old and new and (old.label, new.label) == (edit.removed, edit.inserted))


def _own_titles(cut: Cut, offset: int) -> list[str]:
    heading = cut.outline.heading_at(offset)
    is_own = heading >= 0 and offset - cut.outline.starts[heading] < len("######## **")
    return [cut.outline.titles[heading]] if is_own else []


def _bearers(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> dict[str, set[int | str]]:
    """By number, the titles and the changes that open with it, unless a unit follows."""
    from ..grammar.labels import label_at
    from ..grammar.references import AFTER_A_FIGURE, word_after

    texts: list[tuple[int | str, str]] = [
        *((title, title) for cut in (before, after) for title in cut.outline.titles),
        *((i, text) for i, c in enumerate(changes) for text in (old_text(c), new_text(c))),
    ]
    bearers: dict[str, set[int | str]] = defaultdict(set)
    for bearer, text in work.each(texts, 4):
        label = label_at(text)
        if label and word_after(text, label.text_start).lower() not in AFTER_A_FIGURE:
            bearers[label.number].add(bearer)
    return bearers


def _neighbours(label: str) -> list[str]:
    whole, _, part = label.partition(".")
    if not part.isdecimal():
        return []
    near = [f"{whole}.{int(part) + step:0{len(part)}}" for step in (-1, 0, 1)]
    return [*near, f"{whole}.{int(part) - 1}", f"{label}.1", *[whole] * (int(part) <= 1)]
