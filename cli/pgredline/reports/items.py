"""A stored row as an item of a list: a tag, marked words, a reason and a place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pgredline.readers.runs import ON
from pgredline.reports.marking import Marker, Piece, trimmed
from pgredline.reports.model import (
    Change,
    DefinitionChange,
    KeyChange,
    MarkupChange,
    ProvisionChange,
    Report,
    TableChange,
    innermost,
)
from pgredline.reports.typesetting import one_line, printable, shorten, without_empty_cells
from pgredline.reports.wording import place_of, plural, review_of

LONGEST_TEXT, _LONGEST_PLACE = 160, 52
_USES_NAMED = 3
_CHANGE_CONTEXT, _CHANGE_PIECES = 40, 10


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


def change_item(report: Report, change: Change, tag: str) -> Item:
    """One change in brief, with its review."""
    pieces = trimmed(Marker(report, change).pieces(), _CHANGE_CONTEXT)
    pieces = [Piece(mark, shorten(text, LONGEST_TEXT)) for mark, text in pieces]
    if len(pieces) > _CHANGE_PIECES:
        pieces[_CHANGE_PIECES:] = [Piece("same", " …")]
    place = place_of(report, change) or _short(change.section)
    return Item(
        tag, pieces, shorten(review_of(change), 3 * LONGEST_TEXT), place, [change.change_id]
    )


def key_item(report: Report, key: KeyChange) -> Item:
    trail = without_empty_cells(printable(key.trail))
    pieces = _pieces(printable(key.lead), key.removed, key.inserted, trail)
    if key.topic == "move" and not key.removed:  # Its words are not new.
        pieces = [Piece("same", text) for _, text in pieces]
    place = ", ".join(filter(None, (_short(key.section), report.after.cite(key.page, key.line))))
    count = 1 if key.topic == "column" else key.occurrences  # A column's reason counts its rows.
    reason = one_line(key.reason)
    if not pieces:  # An event, such as a new order of rows, has no words to quote.
        pieces, reason = [Piece("same", reason)], ""
    return Item(key.topic, pieces, reason, place, key.change_ids, count)


def provision_item(report: Report, provision: ProvisionChange) -> Item:
    old, new = provision.before_title, provision.title
    is_alike = old == new or (provision.kind in ("amended", "moved") and new)
    pieces = [Piece("same", one_line(new))] if is_alike else _pieces("", old, new, "")
    place = _place(report, provision.before_page, provision.after_page, None)
    return Item(provision.kind, pieces, place=place, change_ids=provision.change_ids)


def table_item(report: Report, event: TableChange) -> Item:
    pieces = [Piece("same", shorten(one_line(event.description), 2 * LONGEST_TEXT))]
    place = _place(report, event.before_page, event.after_page, event.table_label or event.section)
    return Item(event.kind.replace("_", " "), pieces, place=place)


def definition_item(term: DefinitionChange) -> Item:
    sections = list(dict.fromkeys(map(_short, term.sections)))
    uses = f"used {plural(term.use_count, 'time')}"
    if sections:
        more = len(sections) - _USES_NAMED
        uses += f", in {'; '.join(sections[:_USES_NAMED])}" + f" and {more:,} more" * (more > 0)
    pieces = [Piece("same", f"“{one_line(term.term)}”")]
    return Item(term.kind, pieces, uses, change_ids=[term.change_id])


def markup_item(report: Report, change: MarkupChange) -> Item:
    subject = f"“{shorten(one_line(change.text), LONGEST_TEXT // 2)}”: " if change.text else ""
    old, new = (change.attribute if v == ON else v for v in (change.old_value, change.new_value))
    pieces = _pieces(subject, old, new, "", longest=4 * LONGEST_TEXT)
    place = _place(report, change.before_page, change.after_page, change.section)
    return Item(one_line(change.attribute), pieces, place=place, occurrences=change.occurrences)


def _pieces(
    lead: str, old: str | None, new: str | None, trail: str, longest: int = LONGEST_TEXT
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
