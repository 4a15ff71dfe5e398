import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.fixture
def load(cli, tmp_path):
    """Imports text, an Arrow table as Parquet, or a list of rows as JSON Lines."""

    def run(content, status=0):
        path = tmp_path / "items"
        if isinstance(content, pa.Table):
            pq.write_table(content, path, row_group_size=3)
        elif isinstance(content, list):
            path.write_text("".join(f"{json.dumps(row)}\n" for row in content))
        else:
            path.write_text(content)
        return cli("import", path, status=status).stderr

    return run


@pytest.fixture
def exported(cli):
    def read(*options):
        rows = map(json.loads, cli("export", *options).stdout_bytes.splitlines())
        return {row["id"]: row for row in rows}

    return read
