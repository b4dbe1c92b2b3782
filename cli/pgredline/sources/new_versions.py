"""Decides whether a download is a new version."""

from __future__ import annotations

from dataclasses import replace
from hashlib import sha256

from httpx import codes
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line
from pgredline.errors import UserError
from pgredline.readers import Reading, ReadOptions, read_bytes
from pgredline.sources.headers import validators
from pgredline.sources.lost_text import has_lost_its_text
from pgredline.sources.request import Reply
from pgredline.sources.run import Claim, Run, Seen


def keep(run: Run, claim: Claim, reply: Reply) -> DictRow:
    """Compares with the last fetch, not the latest version, so a withdrawn one does not return."""
    last = claim.seen
    if reply.status == codes.NOT_MODIFIED:
        return run.succeed(claim, last)
    # One URL's date says nothing about another, so a redirect that moves is fetched afresh.
    conditions = {str(reply.url): validators(reply.headers)}
    if sha256(reply.body).hexdigest() == last.file_sha256:
        return run.succeed(claim, replace(last, conditions=conditions))

    reading = _read(claim, reply)
    body_sha256 = sha256(reading.text.encode()).hexdigest()
    markup_sha256 = sha256(repr(reading.structure.markup).encode()).hexdigest()
    seen = Seen(conditions, reading.sha256, body_sha256, reading.reader, markup_sha256)
    if body_sha256 == last.body_sha256 and last.markup_sha256 in (None, markup_sha256):
        return run.succeed(claim, seen)
    if last.reader not in (None, seen.reader):
        raise UserError(
            f"The URL used to give {last.reader} and now gives {seen.reader},"
            " which may be an error or login page.",
            "If the format has really changed, remove the source and add it again.",
        )
    if has_lost_its_text(latest := run.latest_text(claim), reading.text):
        reason = (
            f"Held, because it keeps almost none of the latest version's {len(latest):,}"
            f' characters and may be an error page. It begins "{one_line(reading.text[:80])}".'
            " If it is right, store it with `pgredline source accept`."
        )
        return run.hold(claim, reason, reply.body, reply.headers.get("Content-Type"))
    return run.succeed(claim, seen, reading)


def _read(claim: Claim, reply: Reply) -> Reading:
    options = ReadOptions(encoding=claim.encoding)
    try:
        return read_bytes(reply.body, claim.url, options, reply.headers.get("Content-Type"))
    except UserError as error:
        # A reader's hint is about a file on disk and the options of `ingest`.
        hint = "Add the source again with --encoding." if "--encoding" in str(error.hint) else None
        raise UserError(error.message, hint) from None
