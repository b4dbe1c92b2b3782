"""What a site or a network may require of a poller."""

import socket
import socketserver
import threading

import httpx
import pytest

from pgredline.errors import UserError
from pgredline.sources.proxies import proxy_for
from queries import connect
from trust.workload import refused


class Socks(socketserver.StreamRequestHandler):
    """A SOCKS5 proxy that notes where it was asked to go, and answers the request itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        request = self.rfile.read(10)
        self.server.asked = socket.inet_ntoa(request[4:8]), int.from_bytes(request[8:])
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nThrough SOCKS.")


def test_a_socks_proxy_is_used_whatever_ranges_no_proxy_has(sources, site, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        monkeypatch.setenv("no_proxy", "fd00::/8,[::1],10.0.0.0/8")
        sources.add(tariff=site.url("/t"))
        sources.poll()

    assert (sources.bodies(), proxy.asked) == (["Through SOCKS."], site.server_address)


def test_which_addresses_go_past_the_proxy(monkeypatch):
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    monkeypatch.setenv("no_proxy", "fd00::/8, 10.0.0.0/8,[::1],.inside.example,one.example:8443")
    direct = "[fd00::5]", "10.1.2.3", "[::1]", "a.inside.example", "one.example:8443"
    proxied = "[2001:db8::1]", "192.0.2.1", "outside.example", "one.example"

    for host in (*direct, *proxied):
        assert (proxy_for(httpx.URL(f"https://{host}/")) is None) == (host in direct), host
    monkeypatch.setenv("https_proxy", "gopher://proxy.example")
    with pytest.raises(UserError, match="proxy's address"):
        proxy_for(httpx.URL("https://outside.example/"))


def test_a_site_that_wants_a_contact_and_answers_203(sources, site):
    def page(request):
        request.answer("The rate is $5.", 203 if "@" in request.headers["User-Agent"] else 403)

    sources.add(tariff=site.route("/t", page))
    sources.poll()
    assert "--user-agent" in sources.by_document("reason")["tariff"]

    assert sources.spawn("--user-agent", "Acme admin@example.com").wait() == 0
    assert sources.bodies() == ["The rate is $5."]


def test_a_passing_database_error_is_not_the_sources_failure(sources, site, monkeypatch):
    monkeypatch.setattr("pgredline.retrying.PAUSES_SECONDS", ())
    sources.add(tariff=site.serve("/t", "The rate is $5."))
    sources.db.execute("SET lock_timeout = 20")
    with connect(sources.dsn) as holder, holder.transaction(), refused("55P03"):
        holder.execute("LOCK redline_private.passages")
        sources.poll()

    assert sources.column("TABLE redline.attention") == []
