"""Raise the version of whatever gives other results than versions.json records.

The next build everywhere then redoes that work. After a change to the sample itself, pass --same,
which records the results and raises nothing.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from techtrends.versions import FILE
from techtrends.workspace import Workspace
from tests.versions.probes import digests

if __name__ == "__main__":
    recorded = json.loads(FILE.read_bytes())
    with TemporaryDirectory() as folder:
        found = digests(Workspace.open(Path(folder)))
    for name, digest in found.items():
        entry = recorded.setdefault(name, {"version": 0, "results": None})
        if entry["results"] != digest:
            entry.update(version=entry["version"] + ("--same" not in sys.argv), results=digest)
            print(f"{name}: version {entry['version']}")
    FILE.write_text(json.dumps(recorded, indent=2, sort_keys=True) + "\n")
