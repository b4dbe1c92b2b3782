"""Pairs the parts of two Word files, since unchanged text is in one order only within a part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lxml.etree import _Element

from pgredline.readers.word.tags import W
from pgredline.reports.model import Change
from pgredline.reports.tracked.sides import Side, Stream

MAIN = f"{W}document"
_TEXT_PARTS = f"{W}footnotes", f"{W}endnotes", MAIN


def paired_streams(
    before: Side, after: Side, changes: Sequence[Change]
) -> Iterator[tuple[Stream, Stream]]:
    """The main text is last, because its references follow what became of their notes."""
    for old, new in _margins(before, after, changes):
        yield before.stream({old}), after.stream({new})
    for name in _TEXT_PARTS:
        yield stream_named(before, name), stream_named(after, name)


def stream_named(side: Side, name: str) -> Stream:
    return side.stream({root for root in side.roots if root.tag == name})


def _margins(
    before: Side, after: Side, changes: Sequence[Change]
) -> list[tuple[_Element | None, _Element | None]]:
    """The headers and footers that a change touches, each with the one that the change names."""
    found = [
        (_margin_at(before, change.before_start), _margin_at(after, change.after_start))
        for change in changes
    ]
    pairs = []
    taken: set[_Element | None] = set()
    for old, new in sorted(found, key=lambda pair: None in pair):
        if (old, new) != (None, None) and taken.isdisjoint({old, new} - {None}):
            if old is None or new is None:
                old, new = _with_namesake(before, after, old, new, taken)
            pairs.append((old, new))
            taken.update((old, new))
    return pairs


def _with_namesake(
    before: Side,
    after: Side,
    old: _Element | None,
    new: _Element | None,
    taken: set[_Element | None],
) -> tuple[_Element | None, _Element | None]:
    """For a line that came or went, the other file's part of the same name."""
    name = next(side.roots[r] for side, r in ((before, old), (after, new)) if r is not None)
    olds, news = (
        [root for root, own in side.roots.items() if own == name and root not in taken]
        for side in (before, after)
    )
    return next(iter(olds), None), next(iter(news), None)


def _margin_at(side: Side, offset: int | None) -> _Element | None:
    root = None if offset is None else side.root_at(offset)
    return root if root is not None and root.tag not in _TEXT_PARTS else None
