"""Receivers on loopback that refuse what their contracts refuse."""

import json
import re
import select
import socket
import ssl
import threading
from contextlib import suppress
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from standardwebhooks import Webhook

from tests.programs import free_port
from tests.standins.web import Response, Site, as_json


def _length(text):
    return len(text.encode("utf-16-le")) // 2


class Receiver(Site):
    """`replies` are given first, one for each request. `taken` is what it accepted."""

    def __init__(self, *replies, delay=0.0):
        super().__init__(delay=delay)
        self.replies, self.taken = list(replies), []

    def answer(self, request):
        if not self.replies:
            return self.take(request)
        reply = self.replies.pop(0)
        return Response(status=reply) if isinstance(reply, int) else reply

    def take(self, request):
        self.taken.append(json.loads(request.body))
        return Response("ok")

    def secure(self, authority, *hosts):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(*hosts).configure_cert(context)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        return self._server.server_port


class WebhookReceiver(Receiver):
    secret = None

    @property
    def ids(self):
        return [request.headers["webhook-id"] for request in self.requests]

    @property
    def titles(self):
        return [result["title"] for each in self.taken for result in each["data"]["results"]]

    def take(self, request):
        if len(request.body) >= 20_000:
            return Response(status=413)
        self.taken.append(Webhook(self.secret).verify(request.body, dict(request.headers)))
        return Response(status=204)


class Slack(Receiver):
    HOSTS = ("hooks.slack.com", "hooks.slack-gov.com")

    def take(self, request):
        text = json.loads(request.body).get("text")
        if not text or _length(text) >= 4000:
            return Response("invalid_payload", 400)
        if self.requests[1:] and request.time - self.requests[-2].time < 1:
            return Response("rate_limited", 429, {"Retry-After": "1"})
        self.taken.append(text)
        return Response("ok")


class Discord(Receiver):
    HOSTS = ("discord.com", "*.discord.com", "discordapp.com", "*.discordapp.com")

    def take(self, request):
        if not re.fullmatch(r"/api(/v\d+)?/webhooks/\d+/[\w-]+", request.path):
            return as_json({"code": 10015}, 404)
        message = json.loads(request.body)
        if not 0 < _length(message.get("content", "")) <= 2000:
            return as_json({"code": 50035}, 400)
        self.taken.append(message)
        return as_json({"id": "1"}) if request.query.get("wait") else Response(status=204)


def resolve_to_loopback(monkeypatch):
    """Returns the port of each host, to fill in. No other name resolves, and no proxy is used."""
    ports, resolve = {}, socket.getaddrinfo

    def to_loopback(host, port, *arguments, **options):
        host = host.rstrip(".")
        if host != "127.0.0.1" and host not in ports:
            raise socket.gaierror(socket.EAI_NONAME, "not on loopback")
        port = ports.get(host) or (ports.get("last") if port == 443 else port)
        # The product resolves a name first, and then connects to the number on the usual port.
        ports["last"] = ports.get(host, ports.get("last"))
        return resolve("127.0.0.1", port, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return ports


class Tunnel:
    """A proxy that leads one CONNECT, whatever its host, to a port on loopback."""

    def __init__(self, port):
        self._listener, self.asked = socket.create_server(("127.0.0.1", 0)), None
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._relay, args=[port], daemon=True).start()

    def _relay(self, port):
        with self._listener.accept()[0] as near, socket.socket() as far, suppress(OSError):
            far.connect(("127.0.0.1", port))
            self.asked = near.recv(65536).split()[1].decode()
            near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            while data := (ready := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if ready is near else near).sendall(data)

    def close(self):
        self._listener.close()


class MailServer:
    def __init__(self):
        self.taken, self.envelopes, port = [], [], free_port()
        self.address = f"mailto://127.0.0.1:{port}?from=trends@example.org&to=team@example.org"
        self._controller = Controller(self, "127.0.0.1", port, server_hostname="localhost")
        self._controller.start()

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        self.taken.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def close(self):
        self._controller.stop()
