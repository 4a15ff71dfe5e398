"""What tells one release from another, even where their version numbers are the same."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent
# Code, models and word lists; not what an editor or the system leaves lying about.
_SUFFIXES = {".py", ".csv", ".tsv", ".txt", ".toml", ".json", ".gz", ".npz"}


@cache
def release() -> str:
    """The version and a digest of the package's code and data, such as `0.1.0+3fa2c41b`."""
    digest = hashlib.blake2b(digest_size=4)
    for path in sorted(_PACKAGE.rglob("[!.]*")):
        if path.suffix in _SUFFIXES:
            digest.update(path.read_bytes())
    return f"{version('techtrends')}+{digest.hexdigest()}"
