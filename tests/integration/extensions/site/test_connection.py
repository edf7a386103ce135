"""Certificates, proxies, timeouts and the throttle, with servers on the loopback interface."""

import re
import select
import socket
import socketserver
import ssl
import sys
import threading

import pytest
import trustme
from pytest_httpserver import HTTPServer
from werkzeug import Response

from aoc_hooks.extensions.site import client
from helpers.fake_site import TOKEN, FakeSite
from helpers.host_cli import call_aoc


class TunnelHandler(socketserver.StreamRequestHandler):
    def handle(self):
        headers = b"".join(iter(self.rfile.readline, b"\r\n")).decode()
        self.server.request_headers.append(headers)
        port = int(re.match(r"CONNECT localhost:(\d+)", headers)[1])
        with socket.create_connection(("localhost", port)) as upstream:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            peers = {upstream: self.connection, self.connection: upstream}
            while (readable := select.select(list(peers), [], [], 5)[0]) and (
                data := readable[0].recv(9999)
            ):
                peers[readable[0]].sendall(data)


@pytest.fixture
def proxy(workspace):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), TunnelHandler) as server:
        server.request_headers, server.daemon_threads = [], True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://me:s%40fe@127.0.0.1:{server.server_address[1]}"
        workspace.env |= {"HTTPS_PROXY": address, "HTTP_PROXY": address}
        yield server
        server.shutdown()


@pytest.fixture
def https_site(workspace):
    authority, fake_site = trustme.CA(), FakeSite()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(workspace.home / "authority.pem")
    with HTTPServer(ssl_context=context, threaded=True) as server:
        server.expect_request(re.compile("/")).respond_with_handler(fake_site)
        workspace.env |= {"AOC_URL": server.url_for("/"), "AOC_SESSION": TOKEN}
        workspace.env["SSL_CERT_FILE"] = str(workspace.home / "authority.pem")
        yield fake_site


def test_test_suite_cannot_reach_another_host(workspace):
    # Raising the audit event runs the guard without opening a socket.
    probe = "import sys; sys.audit('socket.getaddrinfo', 'host.invalid', 443, 0, 0, 0)"
    assert "connect to host.invalid" in workspace.run([sys.executable, "-c", probe]).stderr
    with pytest.raises(RuntimeError, match="must not connect"):
        sys.audit("socket.connect", None, ("host.invalid", 443))


def test_untrusted_certificate_is_reported_and_nothing_is_sent(workspace, https_site):
    assert workspace.run_aoc("fetch 2020/1").exit_code == 0
    del workspace.env["SSL_CERT_FILE"]
    stderr = workspace.run_aoc("submit 2020/1 --answer 5").stderr
    assert re.search("Nothing was sent.*certificate is not trusted", stderr)
    assert "may have arrived" not in stderr
    assert https_site.submissions == []


def test_proxy_is_used_unless_no_proxy_names_host(workspace, https_site, proxy):
    assert workspace.run_aoc("fetch 2020/1").exit_code == 0
    assert "Basic bWU6c0BmZQ==" in proxy.request_headers[0]
    assert TOKEN not in "".join(proxy.request_headers)
    proxy.request_headers.clear()
    workspace.env["NO_PROXY"] = "localhost"
    assert workspace.run_aoc("fetch 2020/2").exit_code == 0
    assert proxy.request_headers == []


def test_plain_http_bypasses_proxy(workspace, site, proxy):
    assert call_aoc(workspace, "fetch 1").exit_code == 0
    assert proxy.request_headers == []


def test_refused_connection_reports_that_nothing_was_sent(workspace):
    with socket.socket() as unused_socket:
        unused_socket.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused_socket.getsockname()[1]}"
        workspace.env |= {"AOC_URL": url, "AOC_SESSION": "a"}
        assert "Nothing was sent" in call_aoc(workspace, "fetch 2020/1").stderr


@pytest.mark.parametrize("chunk_interval_seconds", [60, 0.02], ids=["stalled", "endless"])
def test_slow_response_times_out(workspace, site, monkeypatch, chunk_interval_seconds):
    def generate_chunks():
        while not is_finished.wait(chunk_interval_seconds):
            yield b"1"

    is_finished = threading.Event()
    site.response_overrides["input"] = Response(generate_chunks())
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.3)
    result = call_aoc(workspace, "fetch 1")
    is_finished.set()
    assert "Incomplete response" in result.stderr
    assert len(site.requests) == 1
    assert not (workspace.root / "inputs/2020/01.txt").exists()


def test_throttle_applies_across_processes(workspace, site):
    for process in [workspace.start_aoc(f"fetch {day}") for day in (1, 2, 3)]:
        process.communicate()
    times = [request["time"] for request in site.requests]
    assert len(times) == 6
    assert times[4] - times[0] >= 3
    assert times[5] - times[1] >= 3
