import shutil

import pytest

import techtrends
from techtrends.workspace import Workspace
from tests.export.support import fill, read


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    workspace = Workspace.open(folder)
    fill(workspace)
    workspace.close()
    return folder


@pytest.fixture
def tt(built, data):
    shutil.copytree(built, data, dirs_exist_ok=True)
    with techtrends.open(data) as opened:
        yield opened


@pytest.fixture
def out(tmp_path):
    return tmp_path / "tables"


@pytest.fixture
def export(cli, out):
    def run(*options):
        cli("export", "--parquet", out, *options)
        return read(out)

    return run
