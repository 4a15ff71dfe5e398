"""The wheel holds every file of the package, CREDITS.md included: see test_installing.py."""

import re
from pathlib import Path

import techtrends

PACKAGE = Path(techtrends.__file__).parent
CREDITS = (PACKAGE / "CREDITS.md").read_text(encoding="utf-8")
CODE = {".py", ".pyc", ".mako", ".typed", ".md"}


def test_every_shipped_data_file_has_its_origin_stated():
    shipped = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("[!.]*")
        if path.is_file() and path.suffix not in CODE
    }
    data = {name for name in shipped if not name.startswith(("static/", "templates/"))}
    assert data == set(re.findall(r"`([\w/]+\.[\w.]+)`", CREDITS))


def test_the_block_model_credits_its_cc_by_data():
    (section,) = (part for part in CREDITS.split("\n## ") if "blocks.npz" in part)
    assert "Murrough Foley" in section
    assert "https://github.com/Murrough-Foley/web-content-extraction-benchmark" in section
    assert "https://creativecommons.org/licenses/by/4.0/" in section
