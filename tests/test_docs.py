import re

from pydantic import BaseModel

from techtrends.cli import COMMANDS
from techtrends.settings.root import load_settings
from tests.programs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def keys(section):
    for name, value in section:
        yield from keys(value) if isinstance(value, BaseModel) else [name]


def test_every_setting_is_documented():
    assert [key for key in keys(load_settings()) if not re.search(rf"\b{key}\b", MANUAL)] == []


def test_every_command_has_help_and_is_listed(cli):
    listed = (ROOT / "docs/settings.md").read_text()
    assert [name for name in COMMANDS if f"`{name}`" not in listed] == []
    assert all("Usage:" in cli(name, "--help").stdout for name in COMMANDS)


def test_every_endpoint_is_listed(client):
    listed = (ROOT / "docs/api.md").read_text()
    paths = client.get("/openapi.json").json["paths"]
    assert [path for path in paths if f"`/{path.split('/')[1]}" not in listed] == []


def test_links_lead_to_pages_and_headings_that_exist():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                assert anchor in [
                    re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
                ]
