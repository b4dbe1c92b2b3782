"""`pgredline worker`."""

import itertools
import math
import signal
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Annotated

import typer
from psycopg import pq

from pgredline.commands.shared.lookup import require_documents
from pgredline.commands.shared.options import Dsn
from pgredline.connection import connect, resolve_dsn
from pgredline.errors import UserError
from pgredline.worker.state import WorkerState
from pgredline.worker.threads import DRAIN_PATIENCE, RECONNECT_WAIT, WorkerThread

_COMPARED = "SELECT count(*) FROM redline.pairs WHERE pair_id = ANY (%s) AND status = 'done'"
_NOT_COMPARED = """
SELECT * FROM redline.attention
WHERE kind = 'pair' AND at >= %s AND tenant = coalesce(%s, tenant) ORDER BY at
"""


def worker(
    jobs: Annotated[
        int,
        typer.Option(
            "--jobs", "-j", min=1, max=256, metavar="N", help="How many pairs to compare at once."
        ),
    ] = 1,
    drain: Annotated[bool, typer.Option("--drain", help="Exit once the queue is empty.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=0, max=2**31 - 1, metavar="N", help="Exit after N pairs.")
    ] = None,
    run: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Share --limit with other workers, or later ones, of this name."
        ),
    ] = None,
    tenant: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The tenant to work for. Default: all that you write."),
    ] = None,
    dsn: Dsn = None,
) -> None:
    """Read submitted files, compare queued pairs and keep the search index current.

    SIGINT or SIGTERM puts unfinished work back in the queue.

    \b
    Examples:
      pgredline worker --jobs 2
      pgredline worker --drain
      pgredline worker --drain --limit 500 --run first-batch
    """
    if run is not None and limit is None:
        raise UserError("--run names a limit, and there is none.", "Add --limit N.")
    if run is None and limit is not None:
        run = str(uuid.uuid4())
    _await_recovery(dsn, drain)
    state = WorkerState(resolve_dsn(dsn), tenant, drain, run, limit)
    with connect(state.dsn) as connection:
        if drain:  # A worker that stays may be started before its tenant's first filing.
            require_documents(connection, tenant)
        started = connection.execute("SELECT now()").fetchall()[0]["now"]
    _work(state, jobs)
    if state.is_interrupted:
        print(f"Stopped. Pairs compared: {state.compared:,}.")
        return
    _await_recovery(dsn, drain)
    with connect(state.dsn) as connection:
        lost = connection.execute(_COMPARED, [list(state.unacknowledged)]).fetchall()[0]["count"]
        missed = connection.execute(_NOT_COMPARED, [started, tenant]).fetchall()
    for item in missed:
        what = f"pair {item['pair_id']}: {item['document']}, {item['subject']}"
        state.warn(f"NOT COMPARED: {what}: {item['status']}: {item['reason']}")
    print(f"Pairs compared: {state.compared + lost:,}. Not compared: {len(missed):,}.")
    if state.refused_files:
        print(f"Files refused: {state.refused_files:,}.")
    if missed or state.refused_files:
        raise typer.Exit(2)


def _await_recovery(dsn: str | None, drain: bool) -> None:
    """A server that answers but takes no connections is starting. No answer may be a wrong DSN."""
    deadline = time.monotonic() + DRAIN_PATIENCE if drain else math.inf
    for attempt in itertools.count():
        if not dsn or pq.PGconn.ping(dsn.encode()) != pq.Ping.REJECT or time.monotonic() > deadline:
            return
        if attempt == 0:
            print("The server is not taking connections yet; waiting.", file=sys.stderr)
        time.sleep(RECONNECT_WAIT)


def _work(state: WorkerState, jobs: int) -> None:
    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends a worker that cannot finish.
        state.end(interrupt=True)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    threads = [WorkerThread(state) for _ in range(jobs)]
    with ThreadPoolExecutor(jobs) as executor:
        futures = [executor.submit(thread.work) for thread in threads]
        for future in futures:
            future.add_done_callback(lambda done: state.end(interrupt=bool(done.exception())))
        while not state.is_over:
            state.wait(1)  # Only this thread runs signal handlers, so it must wake now and then.
        # Repeated, because a cancel that overtakes its statement is ignored.
        while wait(futures, timeout=0.05).not_done:
            for thread in threads if state.is_interrupted else ():
                thread.interrupt()
    for future in futures:
        future.result()
