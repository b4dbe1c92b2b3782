"""What became of each section that a change touches."""

from __future__ import annotations

from collections.abc import Sequence

from ...grammar.labels import caption, is_void, split_title
from ...model.changes import Change
from ...model.summary import ProvisionChange
from ...model.versions import Cut
from ...work import Work
from ..categories import MINOR
from .covers import Covers
from .folds import Folding
from .numbered import with_numbered_paragraphs
from .sections import Matching, Sections

# Fewer characters under a heading, such as its marks or "None.", are not what the provision says.
SHORTEST_TEXT = 30

_Pair = tuple[int | None, int | None]  # a section of the old version, and of the new


def provision_changes(
    folding: Folding, before: Cut, after: Cut, work: Work
) -> list[ProvisionChange]:
    """In the order of their first changes."""
    if not (before.outline.starts or after.outline.starts):
        return []
    before, after = with_numbered_paragraphs(folding.changes, before, after, work)
    matching = Matching(folding, before, after, work)
    touching: dict[_Pair, set[int]] = {}
    amended: set[_Pair] = set()
    for index, change in work.each(folding.substantial, 6):
        if change.category != "furniture":
            for pair, is_amended in _touched(matching, index, change):
                touching.setdefault(pair, set()).add(index)
                amended.update([pair] * is_amended)
    for new, index in matching.heading_changes.items():
        if folding.folds[index] == "renumbering" and new in matching.new.partners:
            touching.setdefault((matching.new.partners[new], new), set()).add(index)
    rows, covers = [], (Covers(before.outline), Covers(after.outline))
    for pair, indexes in work.each(touching.items(), 8):
        kind, side = _kind(matching, pair, pair in amended), pair[1] is not None
        is_lone = pair[0] in matching.old.lone or pair[1] in matching.new.lone
        if is_lone or kind in ("new", "dropped", "moved"):
            whole = [c for index in indexes if (c := folding.changes[index]).kind != "modified"]
            if covers[side].holds(pair[side] or 0, whole):
                kind = "amended" if pair in amended and len(whole) < len(indexes) else None
        if kind:
            rows.append(_row(matching, kind, pair, sorted(index + 1 for index in indexes)))
    return sorted(rows, key=lambda row: row.change_ordinals[0])


def _touched(matching: Matching, index: int, change: Change) -> list[tuple[_Pair, bool]]:
    """Each section that a change is in, and whether it alters that section's text."""
    old, new, shift = matching.old, matching.new, matching.shifts[index]
    olds, news = matching.headed[index]
    found: list[tuple[_Pair, bool]] = []
    if change.after_start is not None:
        # Words that are dropped right after a title reached past it.
        edits = (edit for edit in change.edits if edit.category not in MINOR)
        ends = [(edit.after_end, 0 if edit.inserted else len(edit.removed)) for edit in edits]
        if change.kind == "added" or (change.kind == "moved" and not news):
            ends.append((change.after_end or 0, 0))
        places = {
            new.outline.heading_at(max(end - 1, change.after_start)): end + dropped
            for end, dropped in ends
        }
        altered = {section for section, end in places.items() if new.is_text(section, end)}
        for section in sorted(altered.union(news) - {-1}):
            found.append(((_partner(new, old, section, -shift), section), section in altered))
    if change.before_start is not None:
        sections = [section for section in olds if section in old.lone]
        if change.kind == "removed" or (change.kind == "moved" and not olds):
            sections = [old.outline.heading_at(change.before_start)]
        found += [
            ((was, _partner(old, new, was, shift)), old.is_text(was, change.before_end or 0))
            for was in sections
            if was >= 0
        ]
    return found


def _partner(own: Sections, other: Sections, section: int, shift: int) -> int | None:
    """A heading that no change touches has the same title at about the same place."""
    if own.is_free(section):
        title, start = own.outline.titles[section], own.outline.starts[section]
        partner = other.titled_near(title, start + shift)
        if partner is not None:
            own.partners[section], other.partners[partner] = partner, section
    return own.partners.get(section)


def _kind(matching: Matching, pair: _Pair, is_amended: bool) -> str | None:
    old, new = pair
    if old is None or new is None:
        if new is not None and new in matching.new.lone:
            label, rest = split_title(matching.new.outline.titles[new])
            if label and is_void(rest):
                return None  # It only keeps a number.
            return _kind_by_text(matching.new, new) or "new"
        if old is not None and old in matching.old.lone:
            return _kind_by_text(matching.old, old) or "dropped"
        return "amended"  # The line is in both versions, though only one shows it to be a heading.
    was, now = matching.old.outline.titles[old], matching.new.outline.titles[new]
    is_renumbered = False
    if was != now:
        was_void, is_now_void = (is_void(split_title(title)[1]) for title in (was, now))
        if was_void != is_now_void and not (is_now_void and matching.old.is_blank(old)):
            return "new" if was_void else "dropped"
        captions = caption(was), caption(now)
        size = min(map(len, captions)) if was.endswith("…") else None
        if captions[0][:size] != captions[1][:size]:
            return "retitled"
        is_renumbered = split_title(was)[0].casefold() != split_title(now)[0].casefold()
    if new in matching.recaptioned:
        return "retitled"
    if new in matching.moved:
        return "moved"
    return "amended" if is_amended else "renumbered" if is_renumbered else None


def _kind_by_text(sections: Sections, section: int) -> str | None:
    """Where only one version has a heading, but both have most of the text under it."""
    size, unchanged, modified, moved, opening = sections.shares(section)
    if opening >= SHORTEST_TEXT:
        unchanged = 0  # It may only follow the provision, as a signature block does.
    if size < SHORTEST_TEXT or 2 * (unchanged + modified + moved) <= size:
        return None
    return "moved" if moved > unchanged + modified else "amended"


def _row(matching: Matching, kind: str, pair: _Pair, ordinals: Sequence[int]) -> ProvisionChange:
    before_path, before_title, before_depth, before_page = _described(matching.old, pair[0])
    path, title, depth, page = _described(matching.new, pair[1])
    return ProvisionChange(
        *(kind, path, before_path, title, before_title),
        *(depth or before_depth, before_page, page, ordinals),
    )


def _described(
    sections: Sections, section: int | None
) -> tuple[str | None, str | None, int, int | None]:
    if section is None:
        return None, None, 0, None
    outline = sections.outline
    title = outline.titles[section]
    return outline.path(section), title, outline.depth(section), sections.page(section)
