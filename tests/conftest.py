import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from techtrends.cli import main
from techtrends.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The test's own data folder, with no setting inherited and no model to download."""
    for name in [name for name in os.environ if name.startswith("TECHTRENDS_")]:
        monkeypatch.delenv(name)
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("TECHTRENDS_DATA", str(folder))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0")
    return folder


@pytest.fixture
def workspace(data):
    return Workspace.open(data)


@pytest.fixture
def db(workspace):
    return workspace.db


@pytest.fixture
def cli():
    """Runs a command in this process and checks its exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def client(workspace):
    from techtrends.web.app import create_app

    return create_app(workspace).test_client()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
