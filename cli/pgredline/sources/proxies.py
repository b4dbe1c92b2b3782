"""Which proxy a request goes through, by the usual environment variables."""

from __future__ import annotations

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import httpx

from pgredline.errors import UserError


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """httpx reads these variables too, but fails on a range of addresses in NO_PROXY."""
    proxies = getproxies_environment()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or _is_exempt(url, proxies.get("no", "")):
        return None
    try:
        return httpx.Proxy(address if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):
        raise UserError(  # The address may hold a password.
            "The proxy's address is not valid.",
            "Set HTTPS_PROXY, HTTP_PROXY or ALL_PROXY to an http, https, socks5 or socks5h URL.",
        ) from None


def _is_exempt(url: httpx.URL, no_proxy: str) -> bool:
    entries = [entry.strip() for entry in no_proxy.split(",")]
    for entry in entries:
        with suppress(ValueError):
            network = ip_network(entry.replace("[", "").replace("]", ""), strict=False)
            if ip_address(url.host) in network:
                return True
    return "*" in entries or bool(proxy_bypass_environment(url.netloc.decode(), {"no": no_proxy}))
