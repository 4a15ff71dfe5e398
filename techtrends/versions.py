"""The version of each piece of code whose results are stored.

Nobody edits versions.json: `python -m tests.versions` raises a number when that code's results on
a fixed sample have changed, and a test fails until it has. So a refactoring redoes no work.
"""

import json
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")
VERSIONS: dict[str, int] = {
    name: entry["version"] for name, entry in json.loads(FILE.read_bytes()).items()
}
