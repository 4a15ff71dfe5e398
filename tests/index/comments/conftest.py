import pytest

from techtrends.pipeline.comments import planning
from techtrends.workspace import Workspace
from tests.index.comments.site import Site


@pytest.fixture
def site(data, monkeypatch):
    """With parts so small that a few dozen comments make a long history."""
    monkeypatch.setattr(planning, "PART_SIZE", 10)
    monkeypatch.setattr(planning, "MOST_NEWS", 6)
    return Site(Workspace.open(data))
