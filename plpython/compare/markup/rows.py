"""Gathers the differences of markup into rows, so that a restyle is said once."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ...model.changes import Change
from ...model.events import MarkupChange
from ...model.structure import Markup
from ...model.versions import Version
from ...text.raw import collapse
from ...work import Work
from ..counterparts import Body, Counterparts
from .difference import Difference, Span
from .objects import OBJECTS, Objects
from .styles import Style

# The same difference in more places than this is one row with their count.
MOST_PLACES_LISTED = 5
# A restyle alters a style on more than this share of the text.
RESTYLE_SHARE = 0.5
LONGEST_TEXT = 200

_Values = tuple[str | None, str | None]


def markup_changes(
    before: Version, after: Version, changes: Sequence[Change], work: Work
) -> list[MarkupChange]:
    bodies = Body(before), Body(after)
    counterparts = Counterparts(before.cut, after.cut, changes, work)
    objects = None
    groups: list[list[Difference]] = []
    for (attribute, is_object), (olds, news) in sorted(_by_attribute(before, after).items()):
        if is_object:
            objects = objects or Objects(counterparts, changes, work)
            groups += _grouped(list(objects.differences(attribute, olds, news)))
        else:
            found = Style(attribute, (olds, news), bodies, work).differences(counterparts)
            restyle, rest = _restyle(sorted(found, key=_position), after.cut.starts[-1])
            groups += [restyle] * bool(restyle) + list(_grouped(rest))
    groups.sort(key=lambda group: _position(group[0]))
    return [_row(group, *bodies) for group in work.each(groups, 20)]


def _by_attribute(*versions: Version) -> dict[tuple[str, bool], tuple[list[Markup], list[Markup]]]:
    """Keyed by the attribute, and by whether these are objects. Whatever has no extent is one."""
    found: defaultdict[tuple[str, bool], tuple[list[Markup], list[Markup]]]
    found = defaultdict(lambda: ([], []))
    for side, version in enumerate(versions):
        for item in sorted(version.markup or (), key=lambda item: item.start):
            is_object = item.attribute in OBJECTS or item.start == item.end
            found[item.attribute, is_object][side].append(item)
    return found


def _position(difference: Difference) -> tuple[int, int]:
    return difference.after or difference.before or (0, 0)


def _restyle(
    differences: list[Difference], characters: int
) -> tuple[list[Difference], list[Difference]]:
    """Those that follow a restyle of the whole text, its commonest first, and the others.

    In a restyle each old value becomes one new one. Text that departs from that is listed apart.
    """
    extents: Counter[_Values] = Counter()
    for difference in differences:
        start, end = _position(difference)
        extents[difference.old_value, difference.new_value] += end - start
    if len(differences) <= MOST_PLACES_LISTED or extents.total() <= RESTYLE_SHARE * characters:
        return [], differences
    ranked = [values for values, _ in extents.most_common()]
    becomes = dict(reversed(ranked))
    usual = [d for d in differences if becomes[d.old_value] == d.new_value]
    usual.sort(key=lambda d: (d.old_value, d.new_value) != ranked[0])
    return usual, [d for d in differences if becomes[d.old_value] != d.new_value]


def _grouped(differences: list[Difference]) -> Iterator[list[Difference]]:
    alike: defaultdict[_Values, list[Difference]] = defaultdict(list)
    for difference in sorted(differences, key=_position):
        alike[difference.old_value, difference.new_value].append(difference)
    for group in alike.values():
        yield from [group] if len(group) > MOST_PLACES_LISTED else ([one] for one in group)


def _row(group: list[Difference], before: Body, after: Body) -> MarkupChange:
    first = group[0]
    body, (start, end) = after if first.after else before, _position(first)
    text = collapse(body.text(start, min(end, start + LONGEST_TEXT))) if start < end else ""
    text += "…" * (end - start > LONGEST_TEXT)
    return MarkupChange(
        *first[:3],
        *(text or None, len(group)),
        *_place(before, first.before),
        *_place(after, first.after),
        body.cut.outline.section_at(start),
    )


def _place(body: Body, span: Span | None) -> tuple[int | None, int | None, int | None]:
    return (*span, body.page(span[0])) if span else (None, None, None)
