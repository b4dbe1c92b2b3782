"""The lists that lead a report: key changes, provisions, tables, definitions and markup."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pgredline.reports.marking import Marker, Piece, trimmed
from pgredline.reports.model import (
    OCR,
    Change,
    DefinitionChange,
    KeyChange,
    MarkupChange,
    ProvisionChange,
    Report,
    TableChange,
    innermost,
)
from pgredline.reports.typesetting import one_line, printable, shorten
from pgredline.reports.wording import listed, place_of, plural, review_of

_KEY_CHANGES_LEADING, _OTHERS_LEADING = 10, 5
_LONG_DOCUMENT = 60_000  # characters, or about twenty pages
_LONGEST_TEXT, _LONGEST_PLACE = 160, 36
_USES_NAMED = 3
_REVIEWS_LEADING, _REVIEW_CONTEXT, _REVIEW_PIECES = 12, 40, 10
_PROVISION_KINDS = ("new", "dropped", "retitled", "moved", "renumbered", "amended")


class Item(NamedTuple):
    tag: str
    pieces: list[Piece]
    reason: str = ""
    place: str = ""
    change_ids: Sequence[str] = ()
    occurrences: int = 1

    def where(self, *, with_id: bool) -> str:
        """Such as "2 times, first at p. 4, line 2 (CHG-1-2-001)"."""
        change_id = self.change_ids[0] if with_id and self.change_ids else ""
        place = (
            f"{self.place} ({change_id})" if self.place and change_id else self.place or change_id
        )
        if self.occurrences > 1:
            return f"{self.occurrences:,} times" + (place and f", first at {place}")
        return place


class Listing(NamedTuple):
    title: str
    leading: list[Item]  # for the first screen
    rest: Sequence[Item] = ()
    extent: str = ""  # such as "10 of 32"


def overview(report: Report) -> list[Listing]:
    """Only the lists that have something in them. Provisions lead a long document."""
    keys = [_key_change(report, key) for key in report.key_changes if key.topic != OCR]
    found = [
        _listing("Key changes", keys, _KEY_CHANGES_LEADING),
        _listing("Tables", _table_changes(report)),
        _listing("Definitions", list(map(_definition, report.definition_changes))),
        markup_listing(report),
    ]
    provisions = _provisions(report)
    if max(report.before.characters, report.after.characters) >= _LONG_DOCUMENT:
        found.insert(0, provisions)
    elif provisions.leading:
        found.insert(1, provisions)
    return [listing for listing in found if listing.leading or listing.rest]


def markup_listing(report: Report) -> Listing:
    return _listing("Markup changes", [_markup_change(report, m) for m in report.markup_changes])


def review_listing(report: Report) -> Listing:
    """Flags first, then other changes with a note."""
    noted = [c for c in report.changes if c.review_status == "flagged" or c.review_note]
    noted.sort(key=lambda change: change.review_status != "flagged")
    tags = {"unreviewed": "note"}
    items = [change_item(report, c, tags.get(c.review_status, c.review_status)) for c in noted]
    return _listing("Flags and notes", items, _REVIEWS_LEADING)


def _listing(title: str, items: list[Item], leading: int = _OTHERS_LEADING) -> Listing:
    extent = f"{leading} of {len(items):,}" if len(items) > leading else ""
    return Listing(title, items[:leading], items[leading:], extent)


def change_item(report: Report, change: Change, tag: str) -> Item:
    """One change in brief, with its review."""
    pieces = trimmed(Marker(report, change).pieces(), _REVIEW_CONTEXT)
    pieces = [Piece(mark, shorten(text, _LONGEST_TEXT)) for mark, text in pieces]
    if len(pieces) > _REVIEW_PIECES:
        pieces[_REVIEW_PIECES:] = [Piece("same", " …")]
    place = place_of(report, change) or _short(change.section)
    return Item(
        tag, pieces, shorten(review_of(change), 3 * _LONGEST_TEXT), place, [change.change_id]
    )


def _key_change(report: Report, key: KeyChange) -> Item:
    pieces = _pieces(printable(key.lead), key.removed, key.inserted, printable(key.trail))
    place = ", ".join(filter(None, (_short(key.section), report.after.cite(key.page, key.line))))
    count = 1 if key.topic == "column" else key.occurrences  # A column's reason counts its rows.
    return Item(key.topic, pieces, one_line(key.reason), place, key.change_ids, count)


def _provisions(report: Report) -> Listing:
    """A line names those of each kind. Amended ones are only counted: their changes say more."""
    kinds = {
        kind: [_provision(report, p) for p in report.provision_changes if p.kind == kind]
        for kind in _PROVISION_KINDS
    }
    leading = [_together(items) for kind, items in kinds.items() if items and kind != "amended"]
    rest = [item for items in kinds.values() for item in items]
    counts = listed({kind: len(items) for kind, items in kinds.items() if items})
    return Listing("Provisions", leading, rest if len(rest) > len(leading) else (), counts)


def _together(items: list[Item]) -> Item:
    if len(items) == 1:
        return items[0]
    pieces = list(items[0].pieces)
    for index, item in enumerate(items[1:], 1):
        if sum(len(piece.text) for piece in pieces + item.pieces) > _LONGEST_TEXT:
            pieces.append(Piece("same", f" and {len(items) - index:,} more"))
            break
        pieces += Piece("same", "; "), *item.pieces
    return items[0]._replace(pieces=pieces, place=items[0].place and f"from {items[0].place}")


def _provision(report: Report, provision: ProvisionChange) -> Item:
    old, new = provision.before_title, provision.title
    is_alike = old == new or (provision.kind in ("amended", "moved") and new)
    pieces = [Piece("same", one_line(new))] if is_alike else _pieces("", old, new, "")
    place = _place(report, provision.before_page, provision.after_page, None)
    return Item(provision.kind, pieces, place=place, change_ids=provision.change_ids)


def _table_changes(report: Report) -> list[Item]:
    """The same thing done to many tables is one item."""
    alike: dict[str, list[TableChange]] = {}
    for event in report.table_changes:
        alike.setdefault(event.description, []).append(event)
    return [_table_change(report, e[0])._replace(occurrences=len(e)) for e in alike.values()]


def _table_change(report: Report, event: TableChange) -> Item:
    pieces = [Piece("same", shorten(one_line(event.description), 2 * _LONGEST_TEXT))]
    place = _place(report, event.before_page, event.after_page, event.table_label or event.section)
    return Item(event.kind.replace("_", " "), pieces, place=place)


def _definition(term: DefinitionChange) -> Item:
    sections = list(dict.fromkeys(map(_short, term.sections)))
    uses = f"used {plural(term.use_count, 'time')}"
    if sections:
        more = len(sections) - _USES_NAMED
        uses += f", in {'; '.join(sections[:_USES_NAMED])}" + f" and {more:,} more" * (more > 0)
    pieces = [Piece("same", f"“{one_line(term.term)}”")]
    return Item(term.kind, pieces, uses, change_ids=[term.change_id])


def _markup_change(report: Report, change: MarkupChange) -> Item:
    subject = f"“{shorten(one_line(change.text), _LONGEST_TEXT // 2)}”: " if change.text else ""
    pieces = _pieces(subject, change.old_value, change.new_value, "", longest=4 * _LONGEST_TEXT)
    place = _place(report, change.before_page, change.after_page, change.section)
    return Item(one_line(change.attribute), pieces, place=place, occurrences=change.occurrences)


def _pieces(
    lead: str, old: str | None, new: str | None, trail: str, longest: int = _LONGEST_TEXT
) -> list[Piece]:
    old, new = (shorten(one_line(text), longest) for text in (old, new))
    pieces = Piece("same", lead), Piece("del", old), Piece("ins", new), Piece("same", trail)
    return [Piece(mark, text.replace("\n", " ")) for mark, text in pieces if text]


def _place(report: Report, old_page: int | None, page: int | None, section: str | None) -> str:
    old = report.before.cite(old_page)
    cited = report.after.cite(page) or (old and f"old {old}")
    return ", ".join(filter(None, (_short(section), cited)))


def _short(section: str | None) -> str:
    return shorten(innermost(section), _LONGEST_PLACE)
