import shutil
import time

import pytest

from techtrends.store.browsemap import activity
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.workspace import Workspace
from tests.operations.folders import add_posts
from tests.support import publish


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


@pytest.fixture
def filled(data, tmp_path):
    """Sixty published posts, three readers, and a copy of the database when it had five posts."""
    add_posts(1, 5)
    shutil.copy(data / "techtrends.db", tmp_path / "early.db")
    add_posts(6, 25, "spam.example")
    add_posts(31, 30)
    workspace, now = Workspace.open(), int(time.time())
    with workspace.activity_db.write() as connection:
        activity.add(
            connection, [ActivityRow(f"reader-{n}", "post", "1", "view", now) for n in range(3)]
        )
    publish(workspace)
    workspace.check_holdings()
    workspace.close()
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"
