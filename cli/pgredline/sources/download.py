"""Follows one source to its bytes, taking a turn at the host for every request."""

from __future__ import annotations

from collections.abc import Callable, Generator
from concurrent.futures import Future
from importlib import metadata
from typing import Any, TypeVar

import anyio
import httpx
from anyio.from_thread import BlockingPortal
from httpx import codes

from pgredline.errors import UserError
from pgredline.sources.addresses import Route, host_of, parse_url
from pgredline.sources.headers import retry_after
from pgredline.sources.request import WITH_THE_DOCUMENT, Reply, Visit
from pgredline.sources.run import Claim, Run

T = TypeVar("T")
# Yields each thing that it waits for, and is resumed when that is done.
Steps = Generator[Future[Any], None, T]

MAX_RETRIES = 2
_ASKS_TO_WAIT = (codes.TOO_MANY_REQUESTS, codes.SERVICE_UNAVAILABLE)
# Asking the database again renews the claim, and notices a removed source or a spent budget.
_LONGEST_PAUSE_SECONDS = 1.0
_NOTABLE_WAIT_SECONDS = 5


class BudgetSpent(Exception):
    pass


class Downloader:
    def __init__(
        self,
        run: Run,
        portal: BlockingPortal,
        public_only: bool,
        user_agent: str | None,
        notify: Callable[[str], None],
    ) -> None:
        self._run, self._portal, self._public_only, self._notify = run, portal, public_only, notify
        self._user_agent = user_agent or f"pgredline/{metadata.version('pgredline')}"
        self._tls = httpx.create_ssl_context()
        self._left_alone: dict[str, str] = {}  # Hosts that get no more requests, and why.

    def pause(self, seconds: float) -> Future[None]:
        return self._portal.start_task_soon(anyio.sleep, min(seconds, _LONGEST_PAUSE_SECONDS))

    def download(self, claim: Claim) -> Steps[Reply]:
        """A 200 or 203, or a 304 to a conditional request."""
        run = self._run
        route = Route(self._public_only)
        visit = Visit(run.max_bytes, run.timeout_seconds, self._tls, route, self._user_agent)
        url = parse_url(claim.url)
        for _ in range(run.max_redirects + 1):
            conditions = claim.seen.conditions.get(str(url), {})
            reply = yield from self._request_patiently(claim, visit, url, conditions)
            if reply.status in WITH_THE_DOCUMENT or (
                reply.status == codes.NOT_MODIFIED and conditions
            ):
                return reply
            if reply.location is None:
                hint = "Some sites want a contact address: poll with --user-agent."
                raise UserError(
                    f"{_answer(reply)}.", hint if reply.status == codes.FORBIDDEN else None
                )
            url = parse_url(reply.location, f"The redirect from {host_of(url)}")
            visit.route.redirect()
        raise UserError(
            f"The URL redirects more than {run.max_redirects} times.",
            "If that is not a loop, raise max_redirects in redline.settings.",
        )

    def _request_patiently(
        self, claim: Claim, visit: Visit, url: httpx.URL, conditions: dict[str, str]
    ) -> Steps[Reply]:
        cap = self._run.max_retry_after
        for _ in range(MAX_RETRIES + 1):
            reply = yield from self._request(claim, visit, url, conditions)
            asked = _asked_wait(reply)
            if asked is None and reply.status != codes.TOO_MANY_REQUESTS:
                return reply
            if asked is None:
                why = _answer(reply)
                break
            if asked > cap:
                why = (
                    f"{_answer(reply)} and asked for a wait of {asked:,.0f} s (the cap is {cap} s)"
                )
                break
        else:
            why = f"{_answer(reply)} {MAX_RETRIES + 1} times in a row"
        # Otherwise each of its other sources would sit through the same waits.
        self._left_alone[host_of(url)] = why
        raise UserError(f"{why}.", "Poll again later.")

    def _request(
        self, claim: Claim, visit: Visit, url: httpx.URL, conditions: dict[str, str]
    ) -> Steps[Reply]:
        host = host_of(url)
        yield from self._await_turn(claim, host)
        request = self._portal.start_task_soon(visit.get, url, conditions)
        yield request
        asked = None if request.exception() else _asked_wait(request.result())
        self._run.finish_request(claim, host, asked)
        return request.result()

    def _await_turn(self, claim: Claim, host: str) -> Steps[None]:
        announced = False
        while host not in self._left_alone:
            wait = self._run.start_request(claim, host)
            if wait is None:
                raise BudgetSpent
            if wait == 0:
                return
            if wait > _NOTABLE_WAIT_SECONDS and not announced:
                self._notify(f"Waiting {wait:.0f} s for a turn at {host}.")
                announced = True
            yield self.pause(wait)
        raise UserError(f"Not requested, because {self._left_alone[host]}.", "Poll again later.")


def _asked_wait(reply: Reply) -> float | None:
    return retry_after(reply.headers) if reply.status in _ASKS_TO_WAIT else None


def _answer(reply: Reply) -> str:
    phrase = codes.get_reason_phrase(reply.status)
    return f"{host_of(reply.url)} answered {reply.status} {phrase}".rstrip()
