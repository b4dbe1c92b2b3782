"""Works through a run: hosts in parallel, the sources of one host in turn.

Requests and pauses run on an event loop in a second thread. Reading and every call to the database
stay on the main thread, where Ctrl-C interrupts them, so a poller needs only one connection.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

import psycopg
from anyio.from_thread import start_blocking_portal
from psycopg.rows import DictRow

from pgredline.errors import UserError
from pgredline.failures import as_reason
from pgredline.retrying import is_caused_by_the_file
from pgredline.sources.addresses import host_of, parse_url
from pgredline.sources.download import BudgetSpent, Downloader, Steps
from pgredline.sources.new_versions import keep
from pgredline.sources.run import CLAIM_LOST, Claim, Run

_BUSY_SECONDS = 0.1


def poll(
    run: Run,
    jobs: int,
    public_only: bool,
    report: Callable[[DictRow], None],
    notify: Callable[[str], None],
    user_agent: str | None = None,
) -> None:
    """Returns when no source of the run is pending, whichever poller fetched it."""
    with start_blocking_portal() as portal:
        downloader = Downloader(run, portal, public_only, user_agent, notify)
        waiting = deque(_lane(run, downloader, lane, report) for lane in _by_host(run.pending))
        running: dict[Future[Any], Steps[None]] = {}

        def advance(lane: Steps[None]) -> None:
            if step := next(lane, None):
                running[step] = lane

        while waiting or running:
            while waiting and len(running) < jobs:
                advance(waiting.popleft())
            for step in wait(running, return_when=FIRST_COMPLETED).done:
                advance(running.pop(step))


def _by_host(sources: list[tuple[str, str]]) -> list[deque[str]]:
    lanes: dict[str, deque[str]] = {}
    for document, url in sources:
        try:
            host = host_of(parse_url(url))
        except UserError:
            host = ""  # Added through SQL. Its fetch records why it is not valid.
        lanes.setdefault(host, deque()).append(document)
    return list(lanes.values())


def _lane(
    run: Run, downloader: Downloader, documents: deque[str], report: Callable[[DictRow], None]
) -> Steps[None]:
    while documents:
        document = documents.popleft()
        claim = run.claim(document)
        if claim == "busy":
            documents.append(document)
            yield downloader.pause(_BUSY_SECONDS)
        elif isinstance(claim, Claim):
            try:
                report((yield from _poll_source(run, downloader, claim)))
            except BudgetSpent:
                pass  # The database has recorded it.
            except psycopg.Error as error:
                if error.sqlstate != CLAIM_LOST:
                    raise
                documents.append(document)


def _poll_source(run: Run, downloader: Downloader, claim: Claim) -> Steps[DictRow]:
    try:
        reply = yield from downloader.download(claim)
        return keep(run, claim, reply)
    except BudgetSpent:
        raise
    except Exception as error:  # Even a reader's bug must not stop the other sources.
        if isinstance(error, psycopg.Error) and not is_caused_by_the_file(error):
            raise
        return run.fail(claim, as_reason(error))
