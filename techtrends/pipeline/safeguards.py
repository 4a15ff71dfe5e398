"""What is made sure of before a build or an update may publish."""

from techtrends.pipeline.job import Job
from techtrends.store import recovery


def before_run(job: Job) -> None:
    """The caller holds the build lock."""
    recovery.clear_unfinished_restores(job.settings.data)
    job.workspace.look_for_damage(whatever_the_size=job.full)
    job.workspace.check_holdings()
    job.workspace.check()
