"""A poll run as the database keeps it: claims on sources, turns at hosts, budget and outcomes."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Any
from uuid import UUID

import psycopg
from psycopg import sql
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from pgredline.ingest.storing import store_reading
from pgredline.readers import Reading
from pgredline.retrying import with_retries

CLAIM_LOST = "RL202"

_LATEST_VERSION = """
SELECT max(version_id) AS latest_version FROM (
    SELECT version_id FROM redline.versions
    WHERE tenant = %s AND document = %s AND position IS NOT NULL ORDER BY position DESC LIMIT 1
) AS latest
"""
_TOTALS = """
SELECT r.*, pairs.* FROM redline.poll_runs AS r, LATERAL (
    SELECT count(*) FILTER (WHERE pair_status = 'queued') AS queued,
           count(*) FILTER (WHERE pair_status IN ('refused', 'failed', 'cancelled')) AS uncompared
    FROM redline.polls WHERE tenant = r.tenant AND run_id = r.run_id) AS pairs
WHERE r.tenant = %s AND r.run_id = %s
"""


@dataclass(frozen=True)
class Seen:
    """What a source's last good fetch found."""

    conditions: dict[str, dict[str, str]] = field(default_factory=dict)  # Headers, by URL.
    file_sha256: str | None = None
    body_sha256: str | None = None
    reader: str | None = None
    markup_sha256: str | None = None

    @classmethod
    def stored(cls, seen: dict[str, Any] | None) -> Seen:
        """A poller of a later release may have stored more."""
        return cls(**{f.name: seen[f.name] for f in fields(cls) if seen and f.name in seen})


@dataclass(frozen=True)
class Claim:
    """The sole right to fetch one source."""

    document: str
    token: UUID
    url: str
    encoding: str | None
    seen: Seen


class Run:
    def __init__(
        self,
        connection: psycopg.Connection[DictRow],
        tenant: str | None,
        documents: list[str] | None,
        budget: int | None,
        name: str | None,
    ) -> None:
        self.connection = connection
        self._tenant = tenant
        self._tenant = self._call("current_tenant")["current_tenant"]
        started = self._call("start_poll_run", documents=documents, budget=budget, name=name)
        self._id: int = started["run_id"]
        settings = connection.execute("SELECT name, value FROM redline.settings")
        limits = {row["name"]: row["value"] for row in settings}
        self.max_bytes: int = limits["max_fetch_bytes"]
        self.timeout_seconds: float = limits["fetch_timeout_ms"] / 1000
        self.max_redirects: int = limits["max_redirects"]
        self.max_retry_after: int = limits["max_retry_after_seconds"]
        self.pending: list[tuple[str, str]] = started["pending"]  # Document and URL.

    def claim(self, document: str) -> Claim | str:
        """Or why not: `busy` while another poller has it, `finished` once it needs no fetch."""
        row = self._call("claim_poll", run=self._id, document=document)
        if row["verdict"] != "claimed":
            return str(row["verdict"])
        return Claim(document, row["claim"], row["url"], row["encoding"], Seen.stored(row["seen"]))

    def start_request(self, claim: Claim, host: str) -> float | None:
        """0 to go ahead, seconds to wait before asking again, or None if the budget is spent."""
        wait: float | None = self._for(claim, "start_request", host=host)["start_request"]
        return wait

    def finish_request(self, claim: Claim, host: str, retry_after: float | None) -> None:
        self._call("finish_request", claim=claim.token, host=host, retry_after=retry_after)

    def succeed(self, claim: Claim, seen: Seen, reading: Reading | None = None) -> DictRow:
        """The version, its queued pair and the acknowledgement commit together."""

        def store() -> DictRow:
            with self.connection.transaction():
                version = reading and store_reading(
                    self.connection, claim.document, reading, tenant=self._tenant
                )
                return self._for(claim, "finish_poll", version=version, seen=Jsonb(asdict(seen)))

        return with_retries(store)

    def latest_text(self, claim: Claim) -> str:
        key = self._tenant, claim.document
        latest = self.connection.execute(_LATEST_VERSION, key).fetchall()[0]["latest_version"]
        return str(self._call("body", version=latest)["body"]) if latest else ""

    def hold(self, claim: Claim, reason: str, content: bytes, media_type: str | None) -> DictRow:
        return self._for(claim, "hold_poll", reason=reason, content=content, media_type=media_type)

    def fail(self, claim: Claim, reason: str) -> DictRow:
        return self._for(claim, "fail_poll", reason=reason)

    def totals(self) -> DictRow:
        return self.connection.execute(_TOTALS, [self._tenant, self._id]).fetchall()[0]

    def _for(self, claim: Claim, function: str, **arguments: Any) -> DictRow:
        return self._call(
            function, run=self._id, document=claim.document, claim=claim.token, **arguments
        )

    def _call(self, function: str, **arguments: Any) -> DictRow:
        arguments["tenant"] = self._tenant
        named = sql.SQL(", ").join(
            sql.SQL("{} => {}").format(sql.Identifier(name), sql.Placeholder(name))
            for name in arguments
        )
        query = sql.SQL("SELECT * FROM redline.{}({})").format(sql.Identifier(function), named)
        return self.connection.execute(query, arguments).fetchall()[0]
