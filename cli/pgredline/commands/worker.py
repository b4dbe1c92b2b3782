"""`pgredline worker`."""

import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Annotated

import typer

from pgredline.commands.shared.lookup import require_documents
from pgredline.commands.shared.options import Dsn
from pgredline.connection import connect, resolve_dsn
from pgredline.errors import UserError
from pgredline.worker.shared_state import Shift
from pgredline.worker.threads import Hand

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
    """Compare queued pairs. SIGINT or SIGTERM puts unfinished ones back in the queue.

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
    shift = Shift(resolve_dsn(dsn), tenant, drain, run, limit)
    with connect(shift.dsn) as connection:
        if drain:  # A worker that stays may be started before its tenant's first filing.
            require_documents(connection, tenant)
        started = connection.execute("SELECT now()").fetchall()[0]["now"]
    _work(shift, jobs)
    if shift.is_interrupted:
        print(f"Stopped. Pairs compared: {shift.compared:,}.")
        return
    with connect(shift.dsn) as connection:
        lost = connection.execute(_COMPARED, [list(shift.unacknowledged)]).fetchall()[0]["count"]
        missed = connection.execute(_NOT_COMPARED, [started, tenant]).fetchall()
    for item in missed:
        what = f"pair {item['pair_id']}: {item['document']}, {item['subject']}"
        shift.warn(f"NOT COMPARED: {what}: {item['status']}: {item['reason']}")
    print(f"Pairs compared: {shift.compared + lost:,}. Not compared: {len(missed):,}.")
    if missed:
        raise typer.Exit(2)


def _work(shift: Shift, jobs: int) -> None:
    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends a worker that cannot finish.
        shift.end(interrupt=True)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    hands = [Hand(shift) for _ in range(jobs)]
    with ThreadPoolExecutor(jobs) as threads:
        futures = [threads.submit(hand.work) for hand in hands]
        for future in futures:
            future.add_done_callback(lambda done: shift.end(interrupt=bool(done.exception())))
        while not shift.is_over:
            shift.wait(1)  # Only this thread runs signal handlers, so it must wake now and then.
        # Repeated, because a cancel that overtakes its statement is ignored.
        while wait(futures, timeout=0.05).not_done:
            for hand in hands if shift.is_interrupted else ():
                hand.interrupt()
    for future in futures:
        future.result()
