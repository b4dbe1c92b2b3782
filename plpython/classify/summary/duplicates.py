"""Leaves out the findings that only repeat what another one says."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ...grammar.contents import (
    LONGEST_ENTRY,
    MOST_PASSAGES_OF_AN_ENTRY,
    is_contents_line,
    is_contents_title,
    leads_to_page,
)
from ...model.changes import Change
from ...model.events import TableChange
from ...model.structure import CONTENTS
from ...model.versions import Version
from ...text.raw import collapse
from ...work import Work
from ..quoting import new_text, old_text
from . import findings
from .findings import Finding
from .runs import QUOTED_OF_A_PASSAGE

# Shorter text is removed in one place and inserted in another by chance.
SHORTEST_MOVE = 24


def with_retitlings(
    found: list[Finding],
    retitlings: Sequence[Finding],
    changes: Sequence[Change],
    versions: tuple[Version, Version],
    work: Work,
) -> list[Finding]:
    """A retitling stands for its heading's edit, and the headings for a table of contents."""
    headings = {finding.indexes[0] for finding in retitlings}
    listed = set(_in_contents(changes, versions, work))
    if not (headings or listed):
        return found
    kept = []
    for finding in work.each(found, 2):
        others = finding.indexes
        if finding.topic in ("wording", "recurring"):
            others = [index for index in others if index not in headings]
        if others:
            kept.append(finding)
            if listed.issuperset(others):
                finding.weight = findings.TRIVIAL
    return [*kept, *retitlings]


def _in_contents(
    changes: Sequence[Change], versions: tuple[Version, Version], work: Work
) -> Iterator[int]:
    sections = {change.section for change in changes}
    titled = {path for path in sections if path and is_contents_title(path.rpartition(" > ")[2])}
    has_blocks = any(version.cut.blocks.of(CONTENTS) for version in versions)
    for index, change in enumerate(work.each(changes, 2)):
        side = change.kind != "removed"
        start = (change.after_start if side else change.before_start) or 0
        if change.section in titled and _precedes_leader(versions[side], start):
            yield index
        elif has_blocks and versions[side].cut.blocks.at(CONTENTS, start):
            if change.category != "figure" or all(f.kind == "number" for f in change.figures):
                yield index
        elif not change.figures:
            text = new_text(change) or old_text(change)
            is_short = len(text) <= LONGEST_ENTRY and text[-1:].isdigit()
            if is_short and is_contents_line(text.rpartition("\n")[2]):
                yield index


def _precedes_leader(version: Version, offset: int) -> bool:
    first = version.cut.passage_at(offset)
    ids = version.cut.passage_ids[first : first + MOST_PASSAGES_OF_AN_ENTRY]
    return any(leads_to_page(raw) for raw, _ in version.fetch(set(ids)).values())


def with_moves_joined(found: list[Finding], work: Work) -> list[Finding]:
    """Words that leave one passage and enter another are one move."""
    sides: tuple[dict[str, Finding], dict[str, Finding]] = {}, {}
    for finding in work.each(found, 3):
        edit = finding.edit
        old, new = (edit.removed, edit.inserted) if edit else finding.quote or ("", "")
        if (old and new) or finding.topic in ("move", "furniture"):
            continue
        is_whole = len(finding.indexes) == 1 and (edit or len(old + new) < QUOTED_OF_A_PASSAGE)
        if is_whole and len(words := collapse(old + new)) >= SHORTEST_MOVE:
            sides[bool(new)][words] = finding
    gone = set()
    for words in sides[0].keys() & sides[1].keys():
        removal, arrival = sides[0][words], sides[1][words]
        arrival.topic, arrival.weight, arrival.reason = "move", findings.MOVE, "Moved"
        arrival.indexes = arrival.indexes + removal.indexes
        gone.add(removal)
    return [finding for finding in found if finding not in gone]


def own_events(
    events: Sequence[TableChange], found: Sequence[Finding], changes: Sequence[Change]
) -> list[TableChange]:
    """Not those of a table that came or went with the provisions or pages around it."""
    spans: dict[str, list[tuple[int, int]]] = {"added": [], "removed": []}
    for finding in found if events else ():
        if finding.topic in ("provision", "pages") and not finding.edit:
            kind = changes[finding.indexes[0]].kind
            members = [changes[i] for i in finding.indexes if changes[i].kind == kind]
            if kind in spans:
                starts = [c.after_start or c.before_start or 0 for c in members]
                spans[kind].append((min(starts), max(starts)))
    for own in spans.values():
        own.sort()

    def is_within(event: TableChange) -> bool:
        kind = event.kind.removeprefix("table_")
        start = (event.after_start if kind == "added" else event.before_start) or 0
        own = spans.get(kind, [])
        at = bisect_right(own, (start, 0))  # A run that only opens with the table is the table.
        return at > 0 and start <= own[at - 1][1]

    return [event for event in events if not is_within(event)]
