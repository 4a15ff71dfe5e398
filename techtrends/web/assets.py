"""Scripts and styles, minified and named by their fingerprints.

They are made on first use and kept in memory, so nothing has to be writable, and server processes
that start together reach the same fingerprints without sharing anything. Our own scripts stay ES
modules, which share one fingerprinted folder so that their imports need no rewriting.
"""

import gzip
import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rcssmin import cssmin
from rjsmin import jsmin

STATIC = Path(__file__).resolve().parents[1] / "static"
# Each after those it uses.
_D3 = (
    *("array", "color", "format", "interpolate", "time", "time-format", "scale"),
    *("path", "shape", "selection"),
)
_IMPORTED = re.compile(rb'from"(\.[^"]+\.js)"')


class Asset(NamedTuple):
    file_name: str
    body: bytes
    gzipped: bytes


def _joined(*patterns: str) -> bytes:
    return b"\n".join(path.read_bytes() for each in patterns for path in sorted(STATIC.glob(each)))


def _fingerprint(body: bytes) -> str:
    return hashlib.blake2b(body, digest_size=6).hexdigest()


@cache
def assets() -> dict[str, Asset]:
    """By plain name, such as app.css or js/main.js."""
    bodies = {
        "app.css": cssmin(_joined("vendor/bootstrap/*.css", "css/*.css"), keep_bang_comments=True),
        "d3.js": _joined(*(f"vendor/d3/d3-{name}.min.js" for name in _D3)),
        "theme.js": jsmin(_joined("theme.js")),
        "icon.svg": _joined("icon.svg"),
    }
    names = {name: name.replace(".", f".{_fingerprint(body)}.") for name, body in bodies.items()}
    folder = f"js.{_fingerprint(_joined('js/**/*.js'))}/"
    for module in STATIC.glob("js/**/*.js"):
        name = module.relative_to(STATIC).as_posix()
        names[name], bodies[name] = name.replace("js/", folder, 1), jsmin(module.read_bytes())
    return {
        name: Asset(names[name], body, gzip.compress(body, mtime=0))
        for name, body in bodies.items()
    }


@cache
def modules_of(page: str) -> list[str]:
    """What a page will import, so that the browser can ask for all of it at once."""
    found = [name for name in ("js/main.js", f"js/pages/{page}.js") if name in assets()]
    for name in found:
        for target in _IMPORTED.findall(assets()[name].body):
            if (imported := posixpath.normpath(f"{name}/../{target.decode()}")) not in found:
                found.append(imported)
    return found
