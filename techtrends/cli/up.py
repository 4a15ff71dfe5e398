import time

import click

from techtrends.cli import child
from techtrends.cli.terminal import log
from techtrends.crawler.history import forecast
from techtrends.errors import Unavailable
from techtrends.locks import alone
from techtrends.operate.schedule import Schedule
from techtrends.operate.supervisor import supervising
from techtrends.workspace import Workspace


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="The port to serve on, as for `serve`.")
def up(port: int | None) -> None:
    """Run everything: serve, crawl, backfill, update, and build nightly."""
    workspace = Workspace.open()
    serve = ["serve"] if port is None else ["serve", "--port", str(port)]
    with alone(workspace.lock_file("up")) as is_alone:
        if not is_alone:
            raise Unavailable("`techtrends up` is already running on this data folder.")
        if notice := forecast(workspace, int(time.time())):
            log.info(notice)
        with supervising(child.program()) as supervisor:
            Schedule(workspace, supervisor, serve).run()
