import pytest

from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.support import post, publish


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    publish(
        Workspace.open(folder),
        post("Rust in the kernel", "2023-05-01", id=8863, url="https://a.example/1", votes=9),
        post("=Rust formulas", "2024-01-10", source="lobsters"),
        post("Intel lays off 500 workers in Oregon", "2024-03-12", votes=50),
        post("Spotify lays off 200 staff", "2024-03-13", source="lobsters", votes=2),
        post("Postgres replication without tears", "2024-03-11"),
        post("Logical replication lag in Postgres", "2024-03-13"),
        post("Debugging replication slots, a Postgres tale", "2024-03-15"),
        post("Sourdough starters for beginners", "2024-03-14"),
        post("Baking sourdough at altitude", "2024-03-15"),
    )
    return folder


@pytest.fixture
def api(tt):
    return create_app(tt.workspace).test_client()
