"""Bundles of scripts and styles.

They are built on first use and kept in memory, so nothing has to be writable, and server processes
that start together reach the same fingerprints without sharing anything.
"""

import gzip
import hashlib
import io
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from flask import Flask
from flask_assets import Bundle, Environment
from webassets.filter import Filter

STATIC = Path(__file__).resolve().parents[1] / "static"
# Each after those it uses.
_D3 = (
    *("array", "color", "format", "interpolate", "time", "time-format", "scale"),
    *("path", "shape", "selection"),
)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


class Asset(NamedTuple):
    file_name: str
    body: bytes
    gzipped: bytes


def _variable(module: Path) -> str:
    return "$" + re.sub(r"\W", "_", module.resolve().relative_to(STATIC).as_posix())


class Scoped(Filter):
    """Turns an ES module with named imports and exports into a scope of a single file."""

    def input(self, _in: TextIO, out: TextIO, **context: Any) -> None:
        module, text = Path(context["source_path"]), _in.read()
        exported = ", ".join(name for _, name in _EXPORT.findall(text))
        text = _IMPORT.sub(lambda m: f"const {m[1]} = {_variable(module.parent / m[2])};", text)
        text = _EXPORT.sub(r"\1", text)
        out.write(f"const {_variable(module)} = (() => {{\n{text}\nreturn {{{exported}}};\n}})();")


def _modules() -> list[str]:
    """Every module, after those it imports."""
    imports = {
        module: [
            (module.parent / target).resolve()
            for _, target in _IMPORT.findall(module.read_text(encoding="utf-8"))
        ]
        for module in sorted((STATIC / "js").rglob("*.js"))
    }
    return list(map(str, TopologicalSorter(imports).static_order()))


@cache
def assets() -> dict[str, Asset]:
    """By plain name, such as app.js."""
    environment = Environment(Flask(__name__, static_folder=STATIC))
    environment.config.update(
        {"cache": False, "manifest": False, "versions": False, "RCSSMIN_KEEP_BANG_COMMENTS": True}
    )
    bundles = {
        "app.css": Bundle("vendor/bootstrap/*.css", "css/*.css", filters="rcssmin"),
        "d3.js": Bundle(*(f"vendor/d3/d3-{name}.min.js" for name in _D3)),
        "app.js": Bundle(*_modules(), filters=(Scoped(), "rjsmin")),
        "theme.js": Bundle("theme.js", filters="rjsmin"),
        "icon.svg": Bundle("icon.svg"),
    }
    environment.add(*bundles.values())
    return {name: _built(name, bundle) for name, bundle in bundles.items()}


def _built(name: str, bundle: Bundle) -> Asset:
    # A bundle must name a target, even when it is built into a stream.
    bundle.output, text = f"bundles/{name}", io.StringIO()
    bundle.build(force=True, output=text)
    body = text.getvalue().encode()
    fingerprint = hashlib.blake2b(body, digest_size=6).hexdigest()
    return Asset(name.replace(".", f".{fingerprint}."), body, gzip.compress(body, mtime=0))


def modules_of(page: str) -> list[str]:
    """What a page will import. The one bundle holds them all."""
    return ["app.js"]
