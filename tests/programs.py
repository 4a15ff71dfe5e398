"""Real programs, started on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from waitress import wasyncore

ROOT = Path(__file__).parents[1]
TECHTRENDS = [sys.executable, "-m", "techtrends"]


def program(name):
    places = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
    return shutil.which(name, path=places) or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command, port=None, **options):
    """The process, once it listens on `port`. It is killed afterwards, with its children."""
    process = subprocess.Popen(list(map(str, command)), process_group=0, **options)
    try:
        if port:
            wait_for(lambda: listening(port) or process.poll() is not None)
            assert process.poll() is None, f"{command[0]} did not start"
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def memcached(port, *options):
    user = ["-u", "nobody"] * (os.geteuid() == 0)
    return running(program("memcached"), "-l", "127.0.0.1", "-p", port, *user, *options, port=port)


@contextmanager
def stack(folder, environment, module="techtrends.web.wsgi"):
    """The project's own nginx.conf and uwsgi.ini, with only their places and user changed."""
    nginx, uwsgi, port = program("nginx"), program("uwsgi"), free_port()
    temporary = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    places = {
        "user www-data;": "user root;" * (os.geteuid() == 0),
        "listen 80;": f"listen 127.0.0.1:{port}; server_name trends.example;",
        "http {": "http {" + temporary,
        **dict.fromkeys(["/run/techtrends/", "/var/log/nginx/", "/var/lib/nginx/"], f"{folder}/"),
        "techtrends.web.wsgi": module,
        "/run/nginx.pid": f"{folder}/nginx.pid",
    }
    for name in ("nginx.conf", "uwsgi.ini"):
        text = (ROOT / name).read_text()
        for old, new in places.items():
            text = text.replace(old, new)
        (folder / name).write_text(text.replace("processes = %k", "processes = 2"))
    log = folder / "uwsgi.log"
    with (
        log.open("w") as output,
        running(
            uwsgi, "-H", sys.prefix, "--ini", folder / "uwsgi.ini", env=environment, stderr=output
        ) as app,
        running(nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", "daemon off;", port=port),
    ):
        wait_for(lambda: log.read_text().count("ready in") == 2 or app.poll() is not None)
        assert app.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{port}"


@contextmanager
def in_a_thread(app, port=0):
    """The built-in server. Gives its port."""
    from techtrends.web.server import create_server

    server = create_server(app, port)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield int(server.effective_port)
    finally:
        server.task_dispatcher.shutdown()
        # Its own `close` would leave the clients' connections open.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        thread.join()
