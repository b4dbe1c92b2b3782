"""Straight lines, which files draw in many short strokes."""

from __future__ import annotations

from collections.abc import Iterable

from pgredline.readers.pdf.geometry import Rule

TOUCH = 2.5  # in points


def merged(rules: Iterable[Rule], *, horizontal: bool, apart: float = TOUCH) -> list[Rule]:
    """Joins strokes that continue one another, and parallel ones that are less than `apart`."""
    tracks: list[list[Rule]] = []
    for rule in sorted(rule for rule in rules if rule.horizontal == horizontal):
        if tracks and rule.position - tracks[-1][0].position < apart:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    found: list[Rule] = []
    for track in tracks:
        position = track[0].position
        for rule in sorted(track, key=lambda r: r.start):
            start, end = rule.start, rule.end
            if found and found[-1].position == position and start < found[-1].end + TOUCH:
                last = found.pop()
                start, end = last.start, max(last.end, end)
            found.append(Rule(horizontal, position, start, end))
    return found


def covers(rule: Rule, position: float) -> bool:
    return rule.start - TOUCH <= position <= rule.end + TOUCH
