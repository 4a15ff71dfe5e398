import pytest

from techtrends.index.snapshots import Snapshots
from tests.support import post, publish


def twenty_posts(workspace):
    publish(workspace, *(post(f"Old post {n}", id=n, votes=1) for n in range(1, 21)))


@pytest.fixture
def built(start_from, workspace):
    start_from(twenty_posts)
    return Snapshots(workspace.snapshots)
