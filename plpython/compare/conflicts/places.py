"""Gathers the amendments of two sides into places, and gives each place its verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...classify.categories import change_category
from ...grammar.conventions import Conventions
from ...grammar.figures import figures_in
from ...text.normalize import normalize
from ...text.raw import is_cjk
from ...text.unwrap import words
from ...work import Work
from ..counterparts import Body, passages_of
from .amendments import Amendment
from .namesakes import namesakes
from .orphans import Span, orphans

CONTEXT = 60
# Two edits with only blanks between them may read wrongly together. Furniture can be this wide.
WIDEST_BLANK = 200

_Sides = tuple[list[Amendment], list[Amendment]]


class Place(NamedTuple):
    verdict: str  # ours, theirs, both or conflict
    category: str
    section: str | None
    base_start: int
    base_end: int
    base_page: int
    lead: str
    base_words: str
    trail: str
    ours_kind: str | None
    ours_words: str | None
    theirs_kind: str | None
    theirs_words: str | None
    ours_ordinals: list[int]
    theirs_ordinals: list[int]


def places(
    base: Body, ours: Sequence[Amendment], theirs: Sequence[Amendment], work: Work
) -> list[Place]:
    """In the order of the base."""
    named = list(namesakes(base, ours, theirs, work))
    sides = [ours, theirs]
    for side in (0, 1):
        apart = {amendment.ordinal for pair in named for amendment in pair[side]}
        sides[side] = [amendment for amendment in sides[side] if amendment.ordinal not in apart]
    found = [_place(base, group) for group in _groups(base, sides, work)]
    for own, others in work.each(named, 20):
        at = own[0].start
        found.append(_place(base, (own, [other._replace(start=at, end=at) for other in others])))
    return sorted(found, key=lambda place: place.base_start)


def _groups(base: Body, sides: Sequence[Sequence[Amendment]], work: Work) -> Iterator[_Sides]:
    both = [(amendment, side) for side, own in enumerate(sides) for amendment in own]
    spans: list[Span] = []  # Whatever is within one of these is in one place.
    for side, own in enumerate(sides):
        for arrival, span in orphans(base, own, sides[1 - side], work):
            spans.append(span)
            if (point := arrival.destination) is not None:
                both.append((arrival._replace(start=point, end=point), side))
    spans.sort(reverse=True)
    group: _Sides = [], []
    furthest: Amendment | None = None
    reach = -1
    for amendment, side in work.each(sorted(both, key=_order), 20):
        is_held = amendment.start < reach or amendment.end == reach
        if furthest and not (is_held or _meet(base, furthest, amendment)):
            yield group
            group, furthest = ([], []), None
        group[side].append(amendment)
        if furthest is None or amendment.end > furthest.end:
            furthest = amendment
        while spans and spans[-1][0] < amendment.end:
            reach = max(reach, spans.pop()[1])
    if furthest:
        yield group


def _order(entry: tuple[Amendment, int]) -> tuple[int, bool, int, int]:
    amendment = entry[0]
    return amendment.start, amendment.kind != "added", amendment.end, amendment.ordinal


def _meet(base: Body, earlier: Amendment, later: Amendment) -> bool:
    if later.start < earlier.end:
        return True
    if earlier.kind == later.kind == "added":
        return earlier.end == later.start
    if earlier.kind == "added" or later.kind == "added" or later.start - earlier.end > WIDEST_BLANK:
        return False
    # What is put at the very end of a passage is lost if the other side removes that passage.
    is_one_passage = len(passages_of(base.cut, earlier.end - 1, later.start + 1)) == 1
    touches = earlier.end == later.start
    return touches or (is_one_passage and _read_together(base, earlier.end, later.start))


def _read_together(base: Body, end: int, start: int) -> bool:
    """Whether the words at two offsets of a passage are neighbours, or parts of one value.

    One side's new day and the other's new year make a date that neither has agreed to.
    """
    between = base.text(end, start)
    if between.isspace() or (between.isascii() and between.split() == [between]):
        return True
    first, last = _passage_bounds(base, end, start)
    first = max(first, end - CONTEXT)
    text, end, start = base.text(first, min(last, start + CONTEXT)), end - first, start - first
    figures = figures_in(text, end, start, Conventions(text, ""))
    return any(figure.start < end and start < figure.end for figure in figures)


def _passage_bounds(base: Body, start: int, end: int) -> tuple[int, int]:
    span = passages_of(base.cut, start, max(end, start + 1))
    return base.cut.starts[span.start], base.cut.starts[span.stop]


def _place(base: Body, sides: _Sides) -> Place:
    everything = [*sides[0], *sides[1]]
    start, end = min(a.start for a in everything), max(a.end for a in everything)
    ours, theirs = (_applied(base, start, end, own) if own else None for own in sides)
    if ours is None or theirs is None:
        verdict = "theirs" if ours is None else "ours"
    else:
        moves = [[a.destination for a in own if a.kind == "moved"] for own in sides]
        is_same = normalize(ours) == normalize(theirs) and moves[0] == moves[1]
        verdict = "both" if is_same else "conflict"
    lead, trail = "", ""
    if all(amendment.kind == "edited" for amendment in everything):
        lead, trail = _context(base, start, end)
        if start == end and lead[-1:] in tuple(".,;:") and (ours or theirs or "")[:1].isalpha():
            lead += " "  # Words that are put at the end of a passage.
    section = base.cut.outline.section_at(max(start - (start == end), 0))
    if all(amendment.kind == "added" for amendment in everything):
        section = everything[0].section
    return Place(
        verdict=verdict,
        category=change_category([amendment.category for amendment in everything]),
        section=section,
        base_start=start,
        base_end=end,
        base_page=base.page(start),
        lead=lead,
        base_words=words(base.text(start, end)) or words(base.raw(start, end)),
        trail=trail,
        ours_kind=_kind(sides[0]),
        ours_words=ours,
        theirs_kind=_kind(sides[1]),
        theirs_words=theirs,
        ours_ordinals=sorted({amendment.ordinal for amendment in sides[0]}),
        theirs_ordinals=sorted({amendment.ordinal for amendment in sides[1]}),
    )


def _applied(base: Body, start: int, end: int, amendments: list[Amendment]) -> str:
    parts: list[str] = []
    for amendment in amendments:
        first = amendment.text[:1]
        is_word = amendment.start == amendment.end and first.isalnum() and not is_cjk(first)
        apart = " " * (is_word or amendment.kind != "edited")
        parts += base.text(start, max(start, amendment.start)), apart, amendment.text, apart
        start = max(start, amendment.end)
    return words("".join([*parts, base.text(start, end)]))


def _kind(amendments: list[Amendment]) -> str | None:
    kinds = {amendment.kind for amendment in amendments}
    return "edited" if len(kinds) > 1 else next(iter(kinds), None)


def _context(base: Body, start: int, end: int) -> tuple[str, str]:
    """Whole words of the same passage, with a space where the base has one beside the place."""
    first, last = _passage_bounds(base, start, end)
    lead, trail = (
        base.text(max(first, start - CONTEXT), start),
        base.text(end, min(last, end + CONTEXT)),
    )
    if start - CONTEXT > first:
        lead = "… " + lead.split(" ", 1)[-1]
    if end + CONTEXT < last:
        trail = trail.rsplit(" ", 1)[0] + " …"
    above, below = words(lead), words(trail)
    # An insertion stands at the next word, so a place can itself begin or end with the space.
    own = base.text(start, end) if start < end else ""
    opens, closes = (bool(own.strip()) and edge.isspace() for edge in (own[:1], own[-1:]))
    return (
        above and above + " " * (opens or lead[-1].isspace()),
        below and " " * (closes or trail[0].isspace()) + below,
    )
