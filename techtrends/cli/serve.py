import signal
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from techtrends.cli.terminal import log, progress
from techtrends.errors import MissingExtra
from techtrends.workspace import Workspace


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve the pages and the API on 127.0.0.1, without crawling."""
    from techtrends.web import server

    server.serve(Workspace.open(), port)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def demo(port: int) -> None:
    """Serve a small made-up corpus, offline, from a temporary folder.

    Your own data and settings are neither read nor changed.
    """
    from techtrends.demo.install import install
    from techtrends.web import server

    # Exiting, unlike being killed, removes the folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with TemporaryDirectory(prefix="techtrends-demo-") as folder:
        log.info("Making up three years of posts. None of this is real.")
        server.serve(install(Path(folder), int(time.time()), progress), port)


@click.command()
def mcp() -> None:
    """Serve read-only tools to a language model's client, over standard input and output."""
    if not find_spec("mcp"):
        raise MissingExtra("mcp")
    from techtrends.agent import server

    server.serve()
