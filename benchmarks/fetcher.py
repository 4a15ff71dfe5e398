"""Pages a second from 100 loopback hosts that each take 200 ms, beside one plain request at a time.

    python -m benchmarks.fetcher

The round runs with the default settings (one second between requests to a host) and includes
robots.txt, slimming and storing. The hosts run in a process of their own.
"""

import multiprocessing
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.connection import Connection
from pathlib import Path

import requests

from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.page_round import PageRound
from techtrends.model import Observation
from techtrends.store import posts
from techtrends.workspace import Workspace

HOSTS, PAGES_PER_HOST, LATENCY_SECONDS, TARGET = 100, 10, 0.2, 50
PAGE = "".join(
    f"<p class='a'>Paragraph {n}. {'Some words. ' * 30}</p>" for n in range(130)
).encode()


class SlowPage(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(LATENCY_SECONDS)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"User-agent: *\nAllow: /" if self.path == "/robots.txt" else PAGE)

    def log_message(self, *_: object) -> None:
        pass


def serve(parent: Connection) -> None:
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), SlowPage) for _ in range(HOSTS)]
    for server in servers:
        threading.Thread(target=server.serve_forever, daemon=True).start()
    parent.send([server.server_port for server in servers])
    parent.recv()


def round_rate(urls: list[str], data: Path) -> float:
    (data / "techtrends.toml").write_text("[fetch]\nallow_loopback = true\n")
    workspace, now = Workspace.open(data), int(time.time())
    with workspace.db.write() as connection:
        posts.save(connection, [Observation("test", url, "Title", now, url) for url in urls])
    started, cpu = time.monotonic(), time.process_time()
    PageRound(workspace, Fetcher(workspace.settings.fetch, data), "benchmark").run()
    seconds, cpu = time.monotonic() - started, time.process_time() - cpu
    with workspace.db.read() as connection:
        stored = connection.exec_driver_sql("SELECT count(*) FROM pages").scalar_one()
    print(f"{stored} of {len(urls)} pages stored in {seconds:.1f} s, {cpu:.1f} s of CPU")
    return stored / seconds


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    ports = ours.recv()
    urls = [f"http://127.0.0.1:{port}/{n}" for port in ports for n in range(PAGES_PER_HOST)]
    started = time.monotonic()
    for url in urls[:20]:
        requests.get(url, timeout=10).raise_for_status()
    plain = 20 / (time.monotonic() - started)
    with tempfile.TemporaryDirectory() as folder:
        rate = round_rate(urls, Path(folder))
    print(f"{rate:.0f} pages/s, {rate / plain:.0f} times one at a time ({plain:.1f} pages/s)")
    sys.exit(rate < TARGET)


if __name__ == "__main__":
    main()
