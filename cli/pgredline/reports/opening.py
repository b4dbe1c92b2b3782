"""A report's first screen, and the memo that adds the reviewers' flags and notes to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pgredline.reports.items import Item, change_item
from pgredline.reports.model import Change, Report
from pgredline.reports.overview import (
    Listing,
    further_listings,
    markup_listing,
    memo_listings,
    overview,
)
from pgredline.reports.summary import Summary
from pgredline.reports.text_lines import Line, plain
from pgredline.reports.typesetting import one_line


def opening(report: Report, summary: Summary, *, as_memo: bool = False) -> Iterator[Line]:
    """Notices, counts and the leading items of each list."""
    yield Line([("heading", one_line(f"{report.before.name} → {report.after.name}"))])
    if not (report.for_sending or as_memo):
        yield Line([("quiet", one_line(f"Document: {report.pair.document}"))])
    for notice in summary.notices:
        yield Line([("notice", f"{notice.heading}:"), ("heading", f" {notice.text}")])
    if report.compared:
        yield Line([("heading", summary.headline)])
    for name, counts in summary.tallies():
        yield Line([("same", f"{name}: {counts}")])
    for listing in memo_listings(report) if as_memo else overview(report):
        yield from _listing(report, listing)


def comment_text(report: Report, summary: Summary, margins: Sequence[Change] = ()) -> str:
    return "\n".join(plain(line.spans) for line in comment(report, summary, margins)).strip()


def comment(report: Report, summary: Summary, margins: Sequence[Change] = ()) -> list[Line]:
    """What a marked-up document says beside its marks. An outsider gets no summary.

    `margins` are the changes of running heads and feet that it has no place for.
    """
    markup = markup_listing(report)
    if report.for_sending:
        lines = [Line([("same", str(notice))]) for notice in summary.notices]
        lines += _listing(report, Listing(markup.title, [*markup.leading, *markup.rest]))
    else:
        lines = [*opening(report, summary), *continuation(report)]
    heads = [change_item(report, change, "furniture") for change in margins]
    return [*lines, *_listing(report, Listing("Running heads and feet", heads))]


def continuation(report: Report) -> Iterator[Line]:
    for listing in further_listings(report):
        yield from _listing(report, listing)


def _item_lines(report: Report, items: Sequence[Item]) -> Iterator[Line]:
    margin = max((len(item.tag) for item in items), default=0) + 1
    for item in items:
        spans = [("label", item.tag.ljust(margin)), *item.pieces]
        where = item.where(with_id=not report.for_sending)
        place = ("quiet", where and f"  {where}")
        if item.reason:
            yield Line(spans, 2, hanging=margin)
            yield Line([("same", item.reason), place], 2 + margin)
        else:
            yield Line([*spans, place], 2, hanging=margin)


def _listing(report: Report, listing: Listing) -> Iterator[Line]:
    if not listing.leading and not listing.rest:
        return
    yield Line()
    yield Line([("heading", listing.title + (listing.extent and f" ({listing.extent})"))])
    yield from _item_lines(report, listing.leading)
