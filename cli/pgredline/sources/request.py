"""One HTTP request, bounded in time and size. Redirects are the caller's to follow."""

from __future__ import annotations

import gzip
import io
import os
import ssl
import zlib
from dataclasses import dataclass, field
from http.cookiejar import CookieJar
from typing import Any, NamedTuple

import anyio
import httpx

from pgredline.errors import UserError
from pgredline.sources.addresses import Route, host_of
from pgredline.sources.proxies import proxy_for

# 203 is a 200 that came through a proxy or a cache.
WITH_THE_DOCUMENT = (httpx.codes.OK, httpx.codes.NON_AUTHORITATIVE_INFORMATION)


class Reply(NamedTuple):
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes
    location: str | None


@dataclass
class Visit:
    """The requests for one source. They share cookies with each other and with no other source."""

    max_bytes: int
    timeout_seconds: float
    tls: ssl.SSLContext
    route: Route
    user_agent: str
    cookies: CookieJar = field(default_factory=CookieJar)

    async def get(self, url: httpx.URL, headers: dict[str, str]) -> Reply:
        """The deadline covers the whole request, so a server cannot stretch it by trickling."""
        try:
            with anyio.fail_after(self.timeout_seconds):
                self.route.admit(host_of(url), await _resolve(url))
                return await self._send(url, headers)
        except TimeoutError:
            raise UserError(
                f"{host_of(url)} did not finish answering in {self.timeout_seconds:g} s.",
                "If the host is just slow, raise fetch_timeout_ms in redline.settings.",
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise UserError(f"The request to {host_of(url)} failed: {_cause(error)}.") from None

    async def _send(self, url: httpx.URL, headers: dict[str, str]) -> Reply:
        dialled = ""

        async def check_peer(event: str, info: dict[str, Any]) -> None:
            """The name is looked up again to connect, and may have changed its answer."""
            nonlocal dialled
            if event == "connection.connect_tcp.started":
                dialled = info["host"]
            elif event == "connection.connect_tcp.complete" and dialled == url.raw_host.decode():
                stream = info["return_value"]  # To the host itself, not to a proxy.
                try:
                    self.route.admit(host_of(url), [stream.get_extra_info("server_addr")[0]])
                except UserError:
                    await stream.aclose()
                    raise

        client = httpx.AsyncClient(
            verify=self.tls,
            cookies=self.cookies,
            headers={"User-Agent": self.user_agent, "Accept-Encoding": "gzip"},
            timeout=None,
            proxy=proxy_for(url),
            trust_env=False,
        )
        async with (
            client,
            client.stream("GET", url, headers=headers, extensions={"trace": check_peer}) as answer,
        ):
            body = await self._body(answer) if answer.status_code in WITH_THE_DOCUMENT else b""
        location = str(answer.next_request.url) if answer.next_request else None
        return Reply(url, answer.status_code, answer.headers, body, location)

    async def _body(self, answer: httpx.Response) -> bytes:
        self._check_size(int(answer.headers.get("Content-Length", 0)))
        received = io.BytesIO()
        async for chunk in answer.aiter_raw():
            received.write(chunk)
            self._check_size(received.tell())
        encoding = answer.headers.get("Content-Encoding", "").strip().lower()
        if encoding in ("", "identity"):
            return received.getvalue()
        if encoding not in ("gzip", "x-gzip"):
            raise UserError(
                f'The download has Content-Encoding "{encoding}", and only gzip is read.'
            )
        # httpx would inflate without a bound, and accept a stream that was cut short.
        received.seek(0)
        try:
            body = gzip.GzipFile(fileobj=received).read(self.max_bytes + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise UserError(f"The download is cut short or corrupt: {error}.") from None
        self._check_size(len(body))
        return body

    def _check_size(self, size: int) -> None:
        if size > self.max_bytes:
            raise UserError(
                f"The download is over the limit of {self.max_bytes:,} bytes.",
                "Raise max_fetch_bytes in redline.settings.",
            )


async def _resolve(url: httpx.URL) -> list[str]:
    try:
        return [found[4][0] for found in await anyio.getaddrinfo(url.raw_host, None)]
    except OSError:
        return []  # A proxy may know the name. Without one, connecting reports the failure.


def _cause(error: BaseException) -> str:
    """httpx wraps the operating system's error, often in one that says nothing."""
    said = str(error)
    while inner := error.__cause__ or error.__context__:
        error = inner.exceptions[0] if isinstance(inner, ExceptionGroup) else inner
        if isinstance(error, ConnectionError) and error.errno:
            return os.strerror(error.errno)
    return said.rstrip(".") or "the connection was lost"
