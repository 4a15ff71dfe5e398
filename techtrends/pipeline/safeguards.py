"""What is made sure of before a build or an update may publish."""

from techtrends.pipeline.run import Run
from techtrends.store import recovery


def before_run(run: Run) -> None:
    """The caller holds the build lock."""
    recovery.clear_unfinished_restores(run.settings.data)
    run.workspace.look_for_damage(whatever_the_size=run.full)
    run.workspace.check_holdings()
    run.workspace.check()
