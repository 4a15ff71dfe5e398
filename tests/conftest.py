import gc
import logging
import os
import subprocess
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import settings

import techtrends
from techtrends.cli import main
from techtrends.pipeline.pool import collect_garbage_rarely
from techtrends.workspace import Workspace
from tests.shortcuts import take_shortcuts, upgrade_with_alembic

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# As the command does for itself, before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
collect_garbage_rarely()


@pytest.fixture(scope="session", autouse=True)
def _environment():
    """No setting is inherited. A test that wants the model, or more processes, asks for them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TECHTRENDS_")]:
            patch.delenv(name)
        patch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0")
        patch.setenv("TECHTRENDS_WORKERS__PROCESSES", "1")
        take_shortcuts(patch)
        yield


@pytest.fixture(scope="module", autouse=True)
def _settled_heap():
    """Opening a snapshot collects garbage, which need not look through all that pytest holds."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _process_state():
    """A command sets the umask and the logging of its process, which here runs other tests too."""
    umask = os.umask(0o022)
    loggers = map(logging.getLogger, (None, "techtrends"))
    before = [(logger, logger.level, logger.handlers[:]) for logger in loggers]
    yield
    os.umask(umask)
    for logger, level, handlers in before:
        logger.setLevel(level)
        logger.handlers = handlers


@pytest.fixture
def alembic(monkeypatch):
    """For tests of migrating, which every new database then goes through."""
    monkeypatch.setattr("techtrends.store.database._upgrade", upgrade_with_alembic)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The test's own data folder."""
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("TECHTRENDS_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def _original(tmp_path_factory):
    @cache
    def filled_by(fill):
        workspace = Workspace.open(tmp_path_factory.mktemp("original"))
        result = fill(workspace)
        workspace.close()
        return workspace.settings.data, result

    return filled_by


@pytest.fixture
def start_from(_original, data):
    """Makes the data folder a copy of one that `fill(workspace)` filled once. Gives its result."""

    def copy(fill):
        assert not (data / "techtrends.db").exists(), "Ask for this before the database."
        folder, result = _original(fill)
        # Unlike copytree, it keeps the hard links between snapshots.
        subprocess.run(["cp", "-a", f"{folder}/.", data], check=True)
        return result

    return copy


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
def folder(workspace):
    """What `tt` opens. Tests that share one filled folder give that instead."""
    return workspace.settings.data


@pytest.fixture
def tt(folder, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_DATA", str(folder))
    with techtrends.open() as opened:
        yield opened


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
