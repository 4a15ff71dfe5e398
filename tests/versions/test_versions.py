import json

from techtrends.versions import FILE
from tests.versions.probes import digests


def test_no_stored_result_changes_without_its_version(workspace):
    recorded = {name: entry["results"] for name, entry in json.loads(FILE.read_bytes()).items()}
    assert digests(workspace) == recorded, "Run `python -m tests.versions`, and commit the file."
