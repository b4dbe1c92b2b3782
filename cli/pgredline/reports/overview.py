"""The lists that lead a report: key changes, provisions, tables, definitions and markup."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from pgredline.engine.grammar.labels import head_of
from pgredline.engine.model.structure import TABLE, Blocks
from pgredline.reports.items import (
    LONGEST_TEXT,
    Item,
    change_item,
    definition_item,
    key_item,
    markup_item,
    provision_item,
    table_item,
)
from pgredline.reports.marking import Piece
from pgredline.reports.model import (
    OCR,
    ProvisionChange,
    Report,
    TableChange,
)
from pgredline.reports.wording import listed

_KEY_CHANGES, _PROVISIONS = "Key changes", "Provisions"
_KEY_CHANGES_LEADING, _OTHERS_LEADING, _OTHERS_IN_A_MEMO = 10, 5, 2
_LONG_DOCUMENT = 60_000  # characters, or about twenty pages
_REVIEWS_LEADING = 12
_PROVISION_KINDS = ("new", "dropped", "retitled", "moved", "renumbered", "amended")


class Listing(NamedTuple):
    title: str
    leading: list[Item]  # for the first screen
    rest: Sequence[Item] = ()
    extent: str = ""  # such as "10 of 32"


def overview(report: Report) -> list[Listing]:
    """Only the lists that have something in them. Provisions lead a long document."""
    keys = [key_item(report, key) for key in report.key_changes if key.topic != OCR]
    found = [
        _listing(_KEY_CHANGES, keys, _KEY_CHANGES_LEADING),
        _listing("Tables", _table_changes(report)),
        _listing("Definitions", list(map(definition_item, report.definition_changes))),
        markup_listing(report),
    ]
    provisions = _provisions(report)
    if max(report.before.characters, report.after.characters) >= _LONG_DOCUMENT:
        found.insert(0, provisions)
    elif provisions.leading:
        found.insert(1, provisions)
    return [listing for listing in found if listing.leading or listing.rest]


def memo_listings(report: Report) -> list[Listing]:
    """The key changes and the reviews, and of the other lists no more than fits two pages."""
    found = [
        listing
        if listing.title in (_KEY_CHANGES, _PROVISIONS)
        else _listing(listing.title, [*listing.leading, *listing.rest], _OTHERS_IN_A_MEMO)
        for listing in overview(report)
    ]
    reviews = _reviews(report)
    return [*found, reviews] if reviews.leading else found


def further_listings(report: Report) -> list[Listing]:
    """What the first screen has no room for, and the redline itself does not show."""
    return [
        Listing(f"{listing.title}, continued", list(listing.rest))
        for listing in overview(report)
        if listing.rest and listing.title not in (_KEY_CHANGES, _PROVISIONS)
    ]


def markup_listing(report: Report) -> Listing:
    return _listing("Markup changes", [markup_item(report, m) for m in report.markup_changes])


def _reviews(report: Report) -> Listing:
    """Flags first, then other changes with a note."""
    noted = [c for c in report.changes if c.review_status == "flagged" or c.review_note]
    noted.sort(key=lambda change: change.review_status != "flagged")
    tags = {"unreviewed": "note"}
    items = [change_item(report, c, tags.get(c.review_status, c.review_status)) for c in noted]
    return _listing("Flags and notes", items, _REVIEWS_LEADING)


def _listing(title: str, items: list[Item], leading: int = _OTHERS_LEADING) -> Listing:
    extent = f"{leading} of {len(items):,}" if len(items) > leading else ""
    return Listing(title, items[:leading], items[leading:], extent)


def _provisions(report: Report) -> Listing:
    """A line names those of each kind. Amended ones are only counted: their changes say more."""
    rows = {
        kind: [row for row in report.provision_changes if row.kind == kind]
        for kind in _PROVISION_KINDS
    }
    leading = [
        _together([provision_item(report, row) for row in _main_first(own)])
        for kind, own in rows.items()
        if own and kind != "amended"
    ]
    rest = [provision_item(report, row) for own in rows.values() for row in own]
    counts = listed({kind: len(own) for kind, own in rows.items() if own})
    return Listing(_PROVISIONS, leading, rest if len(rest) > len(leading) else (), counts)


def _main_first(rows: list[ProvisionChange]) -> list[ProvisionChange]:
    """Numbered provisions before unnumbered ones, and then those that no other of them holds."""
    paths = {row.section or row.before_section for row in rows}

    def rank(row: ProvisionChange) -> tuple[bool, bool]:
        parent = (row.section or row.before_section or "").rpartition(" > ")[0]
        return head_of(row.title or row.before_title or "") is None, parent in paths

    return sorted(rows, key=rank)


def _together(items: list[Item]) -> Item:
    if len(items) == 1:
        return items[0]
    pieces = list(items[0].pieces)
    for index, item in enumerate(items[1:], 1):
        if sum(len(piece.text) for piece in pieces + item.pieces) > LONGEST_TEXT:
            pieces.append(Piece("same", f" and {len(items) - index:,} more"))
            break
        pieces += Piece("same", "; "), *item.pieces
    return items[0]._replace(pieces=pieces, place=items[0].place and f"from {items[0].place}")


def _table_changes(report: Report) -> list[Item]:
    """The same thing done to many tables is one item."""
    alike: dict[str, list[TableChange]] = {}
    for event in report.table_changes:
        alike.setdefault(event.description, []).append(event)
    olds, news = (_starts(report, side) if alike else [] for side in ("before", "after"))
    items = []
    for first, *others in alike.values():
        if first.after_start is None:
            change_ids = _first_change(report.before.blocks, first.before_start or 0, olds)
        else:
            change_ids = _first_change(report.after.blocks, first.after_start, news)
        item = table_item(report, first)
        items.append(item._replace(occurrences=1 + len(others), change_ids=change_ids))
    return items


def _starts(report: Report, side: str) -> list[tuple[int, str]]:
    """Where each change starts in one version, with its id, in order."""
    starts = map(attrgetter(f"{side}_start", "change_id"), report.changes)
    return sorted(start for start in starts if start[0] is not None)


def _first_change(blocks: Blocks, offset: int, starts: list[tuple[int, str]]) -> list[str]:
    """In the table at an offset, so that its event leads there."""
    table = blocks.at(TABLE, offset)
    if not table:
        return []
    first = bisect_left(starts, (table.start, ""))
    return [change_id for start, change_id in starts[first : first + 1] if start < table.end]
