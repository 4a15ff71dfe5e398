import time

import pytest

from techtrends.store.browsemap import activity
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.workspace import Workspace
from tests.operations.folders import chips
from tests.support import publish, store


@pytest.fixture
def run(cli):
    """Like a process of its own, it leaves no database open."""

    def command(*arguments, status=0):
        opened, open_ = [], Workspace.open
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Workspace, "open", lambda: opened.append(open_()) or opened[-1])
            output = cli(*arguments, status=status).output
        for workspace in opened:
            workspace.close()
        return output

    return command


def sixty_posts(workspace):
    """Returns the database as it was with five."""
    store(workspace, *chips(1, 5))
    workspace.close()
    early = workspace.db.path.read_bytes()
    store(workspace, *chips(6, 25, "spam.example"), *chips(31, 30))
    now = int(time.time())
    with workspace.activity_db.write() as connection:
        activity.add(
            connection, [ActivityRow(f"reader-{n}", "post", "1", "view", now) for n in range(3)]
        )
    publish(workspace)
    return early


@pytest.fixture
def filled(start_from, tmp_path):
    """Sixty published posts, three readers, and a copy of the database when it had five posts."""
    (tmp_path / "early.db").write_bytes(start_from(sixty_posts))
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"
