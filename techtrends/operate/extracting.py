"""Extracting stored pages again."""

from techtrends.locks import exclusive
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import extractions


def extract_again(run: Run, only_failed: bool) -> tuple[int, dict[str, int]]:
    """Returns how many pages were read, and how many of all pages now have each outcome."""
    with exclusive(run.workspace):
        with run.db.write() as connection:
            count = extractions.reopen(connection, only_failed)
        run_stages(run, "links", "extraction")
    with run.db.read() as connection:
        return count, extractions.outcomes(connection)
