import pytest

from tests.export.support import fill, read


@pytest.fixture
def folder(start_from, data):
    start_from(fill)
    return data


@pytest.fixture
def out(tmp_path):
    return tmp_path / "tables"


@pytest.fixture
def export(cli, out):
    def run(*options):
        cli("export", "--parquet", out, *options)
        return read(out)

    return run
