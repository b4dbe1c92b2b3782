"""`pgredline review`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import psycopg
import typer

from pgredline.commands.shared.lookup import current_tenant
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.failures import escaped
from pgredline.reports.queries import Connection
from pgredline.reports.request import Status
from pgredline.reports.review_files import Review, read_reviews
from pgredline.reports.review_marks import review_mark
from pgredline.reports.wording import listed, plural

_REVIEW = "SELECT FROM redline.review(%s, %s, %s, tenant => %s)"
_STORED = """
SELECT change_id, fingerprint, is_current, review_status, review_note FROM redline.changes
WHERE tenant = %s AND change_id = ANY (%s)
"""
_FLAG_REPLACED = "RL402"


def review(
    change_ids: Annotated[
        list[str] | None, typer.Argument(metavar="CHANGE_ID", help="As a report prints them.")
    ] = None,
    status: Annotated[
        Status | None, typer.Option("--status", help="unreviewed takes a review back.")
    ] = None,
    note: Annotated[
        str | None, typer.Option("--note", metavar="TEXT", help="Shown beside the change.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="Load the reviews that the html report saved, or an edited xlsx or csv report.",
        ),
    ] = None,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Accept or flag changes, all of them or none. The audit log records who did.

    \b
    Examples:
      pgredline review CHG-1-2-001 CHG-1-2-003 --status accepted
      pgredline review CHG-1-2-002 --status flagged --note "The waiver is now optional."
      pgredline review --from reviews-1.json
      pgredline review --from redline.xlsx
    """
    if file and not (change_ids or status or note):
        _load(file, tenant, dsn)
    elif change_ids and status and not file:
        reviews = [Review(name, status.value, note) for name in sorted(set(change_ids))]
        with connect(dsn) as connection:
            _store(connection, tenant, reviews)
        for stored in reviews:
            print(stored.change_id, stored.status)
    else:
        raise UserError(
            "Give either change ids with --status, or --from FILE alone.",
            "Add --help to see the options and examples.",
        )


def _load(path: Path, tenant: str | None, dsn: str | None) -> None:
    saved = read_reviews(path)
    reviews: dict[str, Review] = {}
    for found in saved.reviews:
        if reviews.setdefault(found.change_id, found)[:3] != found[:3]:
            raise UserError(f"{path} reviews {found.change_id} twice, in different ways.")
    with connect(dsn) as connection:
        tenant = current_tenant(connection, tenant or saved.tenant)
        news = _new_reviews(connection, tenant, reviews)
        _store(connection, tenant, news)
    counts = listed(Counter(new.status for new in news))
    known = f" {len(reviews) - len(news):,} were there already." * (len(news) < len(reviews))
    print(f"Stored {plural(len(news), 'review')}{counts and ': '}{counts}.{known}")


def _new_reviews(connection: Connection, tenant: str, reviews: dict[str, Review]) -> list[Review]:
    """Repeating what is stored would put this reviewer's name in the place of another's."""
    known = set()
    for row in connection.execute(_STORED, (tenant, list(reviews))):
        found = reviews[row["change_id"]]
        if found.fingerprint not in (None, row["fingerprint"]):
            raise UserError(
                f"{found.change_id} is another change here than in the file. Nothing was stored.",
                "Was the report made from another database or tenant? See --dsn and --tenant.",
            )
        stored = review_mark(row["review_status"], row["review_note"])
        if row["is_current"] and stored == review_mark(found.status, found.note):
            known.add(found.change_id)
    return [reviews[name] for name in sorted(reviews.keys() - known)]


def _store(connection: Connection, tenant: str | None, reviews: list[Review]) -> None:
    """They come in order of id, so that two reviewers do not lock two documents crosswise."""
    replaced: list[str] = []

    def hear(notice: psycopg.errors.Diagnostic) -> None:
        if notice.sqlstate == _FLAG_REPLACED:
            replaced.append(notice.message_primary or "")

    connection.add_notice_handler(hear)
    with connection.transaction():
        connection.execute("SET LOCAL client_min_messages = notice")
        for change_id, status, note, _ in reviews:
            connection.execute(_REVIEW, (change_id, status, note, tenant))
    for message in replaced:
        print(escaped(message), file=sys.stderr)
