"""One of a worker's threads. It holds a connection; comparing itself runs in the server."""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psycopg
from psycopg.rows import DictRow

from pgredline.connection import connect
from pgredline.failures import describe
from pgredline.worker.files import FileQueue
from pgredline.worker.state import WorkerState

# NOTIFY does not tell of an expired lease or a freed place, nor cross Citus nodes or a pooler.
SHORTEST_WAIT = 0.002
BUSY_WAIT = 0.25
IDLE_WAIT = 2.0
RECONNECT_WAIT = 0.5
DRAIN_PATIENCE = 120  # seconds without a server, after which --drain gives up

_CLAIM = "SELECT * FROM redline.claim_pair(%s, %s, %s::integer)"
_COMPARE = "SELECT * FROM redline.compare_claim(%(job_id)s, %(attempt)s)"
_RELEASE = "SELECT * FROM redline.release_claim(%(job_id)s, %(attempt)s, %(error)s)"
_INDEX = "SELECT redline.index_for_search(document_limit => 10, tenant => %s) AS documents"


class WorkerThread:
    def __init__(self, state: WorkerState) -> None:
        self._state = state
        self._was_notified = False
        self._is_pooled = False
        self._failing_since: float | None = None
        self._comparing_on: psycopg.Connection[DictRow] | None = None
        self._cancelling = threading.Lock()

    def work(self) -> None:
        state = self._state
        while not state.is_over:
            try:
                with connect(state.dsn) as connection:
                    self._prepare(connection)
                    self._serve(connection)
            except psycopg.OperationalError as error:
                if self._failing_since is None:
                    self._failing_since = time.monotonic()
                    state.warn(f"{describe(error).splitlines()[0]}; reconnecting")
                elif state.drain and time.monotonic() - self._failing_since > DRAIN_PATIENCE:
                    raise
                state.wait(RECONNECT_WAIT)

    def interrupt(self) -> None:
        """Cancels the comparison, if there is one, and never the statement after it."""
        with self._cancelling, suppress(psycopg.OperationalError):
            if self._comparing_on:
                self._comparing_on.cancel_safe(timeout=5)

    def _prepare(self, connection: psycopg.Connection[DictRow]) -> None:
        def notice(_: psycopg.Notify) -> None:
            self._was_notified = True

        # A pooler makes up a process id. Its backends serve others too, so nothing is left on them.
        backend = connection.execute("SELECT pg_backend_pid() AS pid").fetchall()[0]["pid"]
        self._is_pooled = backend != connection.info.backend_pid
        if self._is_pooled:
            return
        connection.add_notify_handler(notice)
        connection.execute("SET default_transaction_isolation = 'read committed'")
        connection.execute("LISTEN redline_queue")
        # So that a killed worker's backend stops too. A server on Windows cannot check.
        with suppress(psycopg.errors.InvalidParameterValue):
            connection.execute("SET client_connection_check_interval = '1s'")

    def _call(
        self,
        connection: psycopg.Connection[DictRow],
        query: str,
        arguments: Sequence[object] | Mapping[str, object],
    ) -> DictRow:
        """A transaction at READ COMMITTED, which behind a pooler takes an explicit BEGIN."""
        if not self._is_pooled:
            return connection.execute(query, arguments).fetchall()[0]
        with connection.transaction():
            return connection.execute(query, arguments).fetchall()[0]

    def _serve(self, connection: psycopg.Connection[DictRow]) -> None:
        """Files come first, because storing one queues a pair."""
        state, wait = self._state, SHORTEST_WAIT
        files = FileQueue(connection, lambda: state.is_interrupted)
        while not state.is_over:
            self._was_notified = False
            outcomes = {self._take_file(files), self._take_pair(connection)}
            self._failing_since = None
            if "claimed" in outcomes:
                wait = SHORTEST_WAIT
            if "limit" in outcomes:
                state.end()
            elif "claimed" in outcomes or (
                "wait" not in outcomes
                and self._call(connection, _INDEX, [state.tenant])["documents"]
            ):
                continue
            elif "wait" not in outcomes and state.drain:
                state.end()
            elif not self._was_notified:
                state.wait(wait if "wait" in outcomes else IDLE_WAIT, connection.fileno())
                wait = min(2 * wait, BUSY_WAIT)

    def _take_file(self, files: FileQueue) -> str:
        claim = files.claim(self._state.tenant)
        if claim["submission_id"] is None:
            return str(claim["outcome"])
        self._state.report_file(claim, files.work_on(claim))
        return "claimed"

    def _take_pair(self, connection: psycopg.Connection[DictRow]) -> str:
        state = self._state
        if state.is_interrupted:
            return "wait"
        claim = self._call(connection, _CLAIM, [state.tenant, state.run, state.limit])
        if claim["outcome"] == "claimed":
            state.unacknowledged.add(claim["pair_id"])
            state.report_pair(claim["pair_id"], self._compare(connection, claim))
        return str(claim["outcome"])

    def _compare(self, connection: psycopg.Connection[DictRow], claim: DictRow) -> DictRow:
        self._comparing_on = connection
        try:
            return self._call(connection, _COMPARE, claim)
        except psycopg.errors.QueryCanceled as cancel:
            # A statement timeout is the pair's failure; the worker's own stop is not.
            error = None if self._state.is_interrupted else cancel.diag.message_primary
        finally:
            with self._cancelling:
                self._comparing_on = None
        return self._call(connection, _RELEASE, {**claim, "error": error})
