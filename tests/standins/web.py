"""A web server on loopback whose replies a test writes."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    query: dict
    headers: Message
    body: bytes
    time: float = field(default_factory=time.time)


@dataclass
class Response:
    """An iterable body is streamed; with status None, it is all that is sent, headers included."""

    body: Any = b""
    status: int | None = 200
    headers: dict = field(default_factory=dict)


def as_json(value, status=200, **headers):
    return Response(json.dumps(value), status, {"Content-Type": "application/json", **headers})


def redirect(to, status=302):
    return Response(status=status, headers={"Location": to})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        parts = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(parts.path, dict(parse_qsl(parts.query)), self.headers, sent)
        response = self.server.site.serve(request)
        body = response.body.encode() if isinstance(response.body, str) else response.body
        is_whole = isinstance(body, bytes)
        if response.status:
            self.send_response(response.status)
            length = {"Content-Length": len(body)} if is_whole else {"Connection": "close"}
            for name, value in {"Content-Type": "text/html", **length, **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
        for chunk in [body] if is_whole else body:
            self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class Site:
    """`pages` maps a path to text, a Response, or a function of the Request that returns one."""

    def __init__(self, pages=None, delay=0.0):
        self.pages = dict(pages or {})
        self.delay = delay
        self.requests = []
        self.most_at_once = 0
        self._active = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def serve(self, request):
        with self._lock:
            self.requests.append(request)
            self._active += 1
            self.most_at_once = max(self.most_at_once, self._active)
        try:
            time.sleep(self.delay)
            reply = self.pages.get(request.path, self.answer)
            reply = reply(request) if callable(reply) else reply
            return reply if isinstance(reply, Response) else Response(reply)
        finally:
            with self._lock:
                self._active -= 1

    def answer(self, request):
        return Response("Not found", 404)

    def close(self):
        # Shutting down waits for the server's next poll, which no test should pay for.
        def stop():
            self._server.shutdown()
            self._server.server_close()

        threading.Thread(target=stop, daemon=True).start()
