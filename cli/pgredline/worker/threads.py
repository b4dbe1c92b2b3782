"""One of a worker's threads. It holds a connection; the work itself runs in the server."""

from __future__ import annotations

import threading
import time
from contextlib import suppress

import psycopg
from psycopg.rows import DictRow

from pgredline.connection import connect
from pgredline.failures import describe
from pgredline.worker.shared_state import Shift

# NOTIFY does not tell of an expired lease or a freed place, nor cross Citus nodes.
SHORTEST_WAIT = 0.002
BUSY_WAIT = 0.25
IDLE_WAIT = 2.0
RECONNECT_WAIT = 0.5
DRAIN_PATIENCE = 120  # seconds without a server, after which --drain gives up

_CLAIM = "SELECT * FROM redline.claim_pair(%s, %s, %s::integer)"
_COMPARE = "SELECT * FROM redline.compare_claim(%(job_id)s, %(attempt)s)"
_RELEASE = "SELECT * FROM redline.release_claim(%(job_id)s, %(attempt)s, %(error)s)"


class Hand:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._was_notified = False
        self._failing_since: float | None = None
        self._comparing_on: psycopg.Connection[DictRow] | None = None
        self._cancelling = threading.Lock()

    def work(self) -> None:
        shift = self._shift
        while not shift.is_over:
            try:
                with connect(shift.dsn) as connection:
                    self._prepare(connection)
                    self._serve(connection)
            except psycopg.OperationalError as error:
                if self._failing_since is None:
                    self._failing_since = time.monotonic()
                    shift.warn(f"{describe(error).splitlines()[0]}; reconnecting")
                elif shift.drain and time.monotonic() - self._failing_since > DRAIN_PATIENCE:
                    raise
                shift.wait(RECONNECT_WAIT)

    def interrupt(self) -> None:
        """Cancels the comparison, if there is one, and never the statement after it."""
        with self._cancelling, suppress(psycopg.OperationalError):
            if self._comparing_on:
                self._comparing_on.cancel_safe(timeout=5)

    def _prepare(self, connection: psycopg.Connection[DictRow]) -> None:
        def notice(_: psycopg.Notify) -> None:
            self._was_notified = True

        connection.add_notify_handler(notice)
        connection.execute("SET default_transaction_isolation = 'read committed'")
        connection.execute("LISTEN redline_queue")
        # So that a killed worker's backend stops too. A server on Windows cannot check.
        with suppress(psycopg.errors.InvalidParameterValue):
            connection.execute("SET client_connection_check_interval = '1s'")

    def _serve(self, connection: psycopg.Connection[DictRow]) -> None:
        shift, wait = self._shift, SHORTEST_WAIT
        while not shift.is_over:
            self._was_notified = False
            claim = connection.execute(_CLAIM, [shift.tenant, shift.run, shift.limit]).fetchall()[0]
            self._failing_since = None
            outcome = claim["outcome"]
            if outcome == "claimed":
                shift.unacknowledged.add(claim["pair_id"])
                shift.report(claim["pair_id"], self._compare(connection, claim))
                wait = SHORTEST_WAIT
            elif outcome == "limit" or (outcome == "empty" and shift.drain):
                shift.end()
            elif not self._was_notified:
                shift.wait(IDLE_WAIT if outcome == "empty" else wait, connection.fileno())
                wait = min(2 * wait, BUSY_WAIT)

    def _compare(self, connection: psycopg.Connection[DictRow], claim: DictRow) -> DictRow:
        self._comparing_on = connection
        try:
            return connection.execute(_COMPARE, claim).fetchall()[0]
        except psycopg.errors.QueryCanceled as cancel:
            # A statement timeout is the pair's failure; the worker's own stop is not.
            error = None if self._shift.is_interrupted else cancel.diag.message_primary
        finally:
            with self._cancelling:
                self._comparing_on = None
        return connection.execute(_RELEASE, {**claim, "error": error}).fetchall()[0]
