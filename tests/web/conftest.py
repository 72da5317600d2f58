"""A loopback web server, behind a resolver and a connect step that reach nothing else."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from taskkit.web.fetching import fetch_all
from taskkit.web.settings import FetchSettings

PAGE = b"<html><body><article><p>The river rose in Perth.</p></article></body></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        with suppress(OSError):  # the client hangs up on purpose
            self.server.routes.get(self.path, lambda request: request.reply(404))(self)

    def reply(self, code=200, body=PAGE, **headers):
        self.send_response(code)
        for name, value in ({"Content_Type": "text/html"} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    """Stands for every host. `news.test` and `short.test` have a public address, in name only."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.names = {"news.test": ["93.184.216.34"], "short.test": ["93.184.216.35"]}
        self.routes, self.requests, self.connections = {"/story": Handler.reply}, [], []

    def on(self, path, *args, **headers):
        self.routes[path] = lambda request: request.reply(*args, **headers)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def resolve(self, host, *args, **kwargs):
        if host not in self.names:
            raise socket.gaierror("no such name")
        return [(0, 0, 0, "", (address, 0)) for address in self.names[host]]

    def connect(self, address, timeout):
        self.connections.append(address[0])
        connection = socket.socket()
        connection.connect(self.server_address)
        return connection


@pytest.fixture(autouse=True)
def site(monkeypatch, tmp_path):
    monkeypatch.setenv("TASKKIT_CACHE", str(tmp_path / "cache"))
    with Site() as site:
        monkeypatch.setattr(socket, "getaddrinfo", site.resolve)
        monkeypatch.setattr(socket, "create_connection", site.connect)
        # urllib3 must never open a connection of its own
        monkeypatch.delattr("urllib3.util.connection.create_connection")
        threading.Thread(target=site.serve_forever, args=[0.005], daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture
def fetch():
    def fetch(url="http://news.test/story", refresh=False, **settings):
        return fetch_all([url], FetchSettings(workers=1, **settings), refresh)[0]

    return fetch
