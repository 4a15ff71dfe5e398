import json
import time
from functools import cached_property

import pytest

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.times import DAY, iso_time
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

PAGES = """
[browsemaps.pages]
entity = "page"
actions = { view = 1.0 }
refresh = "6h"
steps = [{ module = "drop_bots" }, { module = "count_cooccurrence", min_visitors = 3 }]
"""


class Site:
    """A data folder with the map `pages`, used as an operator and readers would use it."""

    def __init__(self, data, cli):
        self.data, self._cli = data, cli
        self.now = int(time.time())
        self.configure("")

    def configure(self, more):
        (self.data / "techtrends.toml").write_text(PAGES + more)
        self.workspace = Workspace.open(self.data)
        self.__dict__.pop("app", None)

    @cached_property
    def app(self):
        return create_app(self.workspace)

    def rows(self, visitors, keys, entity="page", action="view", days_ago=0, after=0):
        start = (self.now // DAY - days_ago) * DAY + after
        return [
            {"visitor": str(visitor), "entity": entity, "key": key, "action": action}
            | {"time": iso_time(start + 10 * place)}
            for visitor in visitors
            for place, key in enumerate(keys)
        ]

    def load(self, *groups, status=0):
        path = self.data.parent / "activity.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for rows in groups for row in rows))
        return self._cli("import-activity", path, status=status)

    def browser(self, address):
        client = self.app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    def browse(self, client, keys, entity="page", action="view"):
        rows = [{"entity": entity, "key": key, "action": action} for key in keys]
        assert client.post("/activity", json=rows).json == {"accepted": len(rows)}
        self.app.extensions["recorder"].wait()

    def refresh(self, full=True, later=0):
        run_stages(Run(self.workspace, full, self.now + later), "browsemaps")

    def get(self, path, **parameters):
        reply = self.app.test_client().get(path, query_string=parameters)
        assert reply.status_code == 200, reply.text
        return reply.json

    def listed(self, key, name="pages", **parameters):
        return [r["key"] for r in self.get(f"/browsemaps/{name}", key=key, **parameters)["results"]]

    def stored(self):
        self.app.extensions["recorder"].wait()
        with self.workspace.activity_db.read() as connection:
            return "\n".join(connection.connection.iterdump())


@pytest.fixture
def site(data, cli):
    return Site(data, cli)
