import logging

import click

from techtrends.cli.terminal import log
from techtrends.errors import InvalidInput
from techtrends.pipeline.catching_up import load_remote
from techtrends.pipeline.pool import core_count
from techtrends.settings.root import load_settings


@click.command()
def worker() -> None:
    """Do per-link work for the builds of another machine, through Redis."""
    settings = load_settings().workers
    if not settings.broker:
        raise InvalidInput("Set workers.broker to the redis:// address that the builds use.")
    # Celery's INFO level would log each result, which holds whole pages.
    level = "WARNING" if log.isEnabledFor(logging.INFO) else "ERROR"
    log.info("Working for the broker in workers.broker.")
    load_remote().make_app(settings.broker).worker_main(
        [
            *("--quiet", "worker", f"--loglevel={level}"),
            f"--concurrency={settings.processes or core_count()}",
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )
