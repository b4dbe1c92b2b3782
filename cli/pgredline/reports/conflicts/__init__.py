"""The three-way report: what each side made of a base version, and where they collide."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from psycopg.rows import class_row

from pgredline.reports.loading import load_report
from pgredline.reports.marking import Piece
from pgredline.reports.model import Notice
from pgredline.reports.notices import notices
from pgredline.reports.queries import Connection, columns_of
from pgredline.reports.request import Needs
from pgredline.reports.typesetting import one_line, printable
from pgredline.reports.wording import plural

TITLES = {
    "conflict": "Conflicts",
    "theirs": "Only theirs",
    "ours": "Only ours",
    "both": "The same in both",
}


@dataclass(slots=True)
class Place:
    """A row of redline.conflicts."""

    ordinal: int
    verdict: str
    category: str
    fold: str | None
    section: str | None
    base_start: int
    base_end: int
    base_page: int
    lead: str
    base_words: str
    trail: str
    ours_kind: str | None
    ours_words: str | None
    ours_change_ids: list[str]
    theirs_kind: str | None
    theirs_words: str | None
    theirs_change_ids: list[str]


class Reading(NamedTuple):
    """What one side made of a place."""

    side: str
    kind: str
    pieces: list[Piece]


class ThreeWays(NamedTuple):
    names: tuple[str, str, str]  # of the base, ours and theirs
    notices: list[Notice]
    places: list[Place]
    has_pages: bool

    @property
    def headline(self) -> str:
        counts = Counter(place.verdict for place in self.places)
        if not counts:
            return "Neither side changed the text"
        others = (f"{counts[v]:,} {TITLES[v].lower()}" for v in list(TITLES)[1:] if counts[v])
        return ", ".join([plural(counts["conflict"], "conflict"), *others])

    def where(self, place: Place) -> str:
        page = f"p. {place.base_page}" * self.has_pages
        return one_line(", ".join(filter(None, (place.category, place.section, page))))

    def listed(self, verdict: str, *, folded: bool) -> list[Place]:
        return [p for p in self.places if p.verdict == verdict and bool(p.fold) == folded]


def load_three_ways(connection: Connection, tenant: str, ours: int, theirs: int) -> ThreeWays:
    cursor = connection.cursor(row_factory=class_row(Place))
    query = f"SELECT {', '.join(columns_of(Place))} FROM redline.conflicts(%s, %s, %s)"
    places = cursor.execute(query, (ours, theirs, tenant)).fetchall()
    reports = [load_report(connection, tenant, pair_id, Needs()) for pair_id in (ours, theirs)]
    found = [notice for report in reports for notice in notices(report)]
    for report in reports:
        if count := report.pair.markup_change_count:
            text = f"{report.after.name} also has {plural(count, 'markup change')}"
            found.append(Notice("MARKUP", one_line(f"{text}, which `pgredline diff` lists.")))
    base = reports[0].before
    names = base.name, reports[0].after.name, reports[1].after.name
    return ThreeWays(names, list(dict.fromkeys(found)), places, base.page_count > 1)


def readings(place: Place) -> list[Reading]:
    sides = {"ours": (place.ours_kind, place.ours_words)}
    sides["theirs"] = place.theirs_kind, place.theirs_words
    if place.verdict == "both":
        sides = {"both": sides["ours"]}
    return [
        Reading(side, kind, _pieces(place, words or ""))
        for side, (kind, words) in sides.items()
        if kind
    ]


def _pieces(place: Place, words: str) -> list[Piece]:
    """A place is as wide as the wider side's edit, so the narrower one is marked within it."""
    old, new = place.base_words.split(" "), words.split(" ")
    head = tail = 0
    while head < min(len(old), len(new)) and old[head] == new[head]:
        head += 1
    while head + tail < min(len(old), len(new)) and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    # A new sentence can open with the same words as the one after it, and is marked whole.
    back = next((n for n in range(head) if new[head - n - 1].endswith((".", ";", ":"))), head)
    end = len(new) - tail
    if head + tail == len(old) < len(new) and new[head - back : head] == new[end - back : end]:
        head, tail = head - back, tail + back
    removed, inserted = (one_line(" ".join(side[head : len(side) - tail])) for side in (old, new))
    lead = place.lead + "".join(f"{word} " for word in old[:head])
    trail = "".join(f" {word}" for word in old[len(old) - tail :]) + place.trail
    if not removed and not inserted:
        lead = lead.rstrip()
    elif not place.base_words and inserted[0].isalnum():  # New words stand apart from the old.
        lead += " " * lead[-1:].isalnum()
        trail = " " * trail[:1].isalnum() + trail
    pieces = (
        *(Piece("same", printable(lead)), Piece("del", removed)),
        *(Piece("ins", inserted), Piece("same", printable(trail))),
    )
    return [piece for piece in pieces if piece.text]
