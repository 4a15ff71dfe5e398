"""The manual names all that there is, its links hold, and its examples run."""

import gc
import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from datetime import UTC, datetime
from typing import NamedTuple

import click
import pytest
from pydantic import BaseModel

from techtrends.cli import main
from techtrends.library import questions
from techtrends.settings.root import load_settings
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.programs import ROOT
from tests.sagas.support import collapse
from tests.support import post, publish

MANUAL = {page.stem: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
# These need a server, a live source or the whole process, so they are only parsed.
NOT_RUN = ("up", "serve", "demo", "crawl", "backfill", "feeds add", "embed", "worker", "mcp")
TITLES = [
    "Why the Rust borrow checker rejects this",
    "Postgres replication in Python",
    "Meta lays off 500 cloud engineers",
    "Apple sues Stripe over a patent",
    "Zig and Rust compared",
]


class Block(NamedTuple):
    language: str
    text: str

    @property
    def file(self):
        """The file that a block is to be saved as, if its first line names one."""
        named = re.match(r"(?:#|\+\+\+) (\S+\.\w+)\n", self.text)
        return named and named[1]


def blocks(page):
    return [Block(*each) for each in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", MANUAL[page])]


def spans(page):
    return re.findall(r"`([^`]+)`", re.sub(r"(?ms)^```.*?^```", "", MANUAL[page]))


def keys(section):
    for name, value in section:
        yield from keys(value) if isinstance(value, BaseModel) else [name]


def parse(arguments):
    """Checks the command, its options and the number of its arguments, and runs nothing."""
    command, context = main, None
    while isinstance(command, click.Group):
        context = click.Context(command, context)
        _, command, arguments = command.resolve_command(context, arguments)
    _, extra, _ = command.make_parser(click.Context(command, context)).parse_args(arguments)
    assert extra == []


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    posts = [
        post(
            title, f"2024-03-{day:02}T12:00", id=8850 + 5 * day + n, url=f"https://a.org/{day}/{n}"
        )
        for day in range(1, 11)
        for n, title in enumerate(TITLES)
    ]
    publish(Workspace.open(folder), *posts, *collapse(day=34))
    return folder


@pytest.fixture
def reader(published, data, tmp_path, monkeypatch):
    """A published data folder, and a working folder with the files that the examples name."""
    shutil.copytree(published, data, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    now = datetime.now(UTC).isoformat()
    row = {"source": "hackernews", "id": 1, "title": "Go 1.22", "time": "2024-03-02T10:00:00Z"}
    click_row = {"visitor": "v", "entity": "post", "key": 42, "action": "view", "time": now}
    (tmp_path / "posts.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    (tmp_path / "clicks.jsonl").write_text(json.dumps(click_row))
    (tmp_path / "rivals.csv").write_text("name,domain\nQuillfeather,quillfeather.example\n")


def test_every_setting_is_documented():
    listed = " ".join(spans("settings"))
    assert {key for key in keys(load_settings()) if not re.search(rf"\b{key}\b", listed)} == {
        "data"
    }


def test_every_command_has_help_and_is_listed(cli):
    names = main.list_commands(click.Context(main))
    assert set(names) - {*spans("settings"), *spans("library")} == set()
    assert all("Usage:" in cli(name, "--help").stdout for name in names)


def test_every_question_is_listed_under_its_three_names():
    listed = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \| `(.+?)` \|", MANUAL["library"])
    asked = questions().items()
    assert set(listed) == {(name, kind.path, name.replace("_", "-")) for name, kind in asked}


def test_every_endpoint_is_listed(client):
    paths = client.get("/openapi.json").json["paths"]
    assert set(paths) - {*spans("api"), *spans("library")} == set()


def test_every_check_is_listed(client):
    assert set(client.get("/status").json["checks"]) - set(spans("monitoring")) == set()


def test_links_lead_to_pages_and_headings_that_exist():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                assert anchor in [
                    re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
                ]


def test_what_the_text_names_exists(client):
    text, paths = (
        "\n".join(MANUAL.values()),
        {r.rule for r in client.application.url_map.iter_rules()},
    )
    for span in {span for page in MANUAL for span in spans(page)}:
        if span.startswith("techtrends "):
            parse(shlex.split(span)[1:])
        elif re.fullmatch(r"/[\w.]+", span):
            assert span in paths
    for package, module in re.findall(r"\b(benchmarks|training|tests)\.([a-z_]+)", text):
        assert list((ROOT / package).glob(module)) or (ROOT / package / f"{module}.py").exists()
    for target in re.findall(r"(?m)(?:^|`|&& )make (\w+)", text):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()


# The Python of these two pages is whole files, which the last test and test_outside_source.py run.
@pytest.mark.parametrize("page", sorted(MANUAL.keys() - {"architecture"}))
def test_the_examples_of_a_page_run_in_order(page, reader, cli, data, tmp_path):
    names = {}
    for block in blocks(page):
        if block.language == "sh":
            for line in block.text.splitlines():
                run_line(shlex.split(line, comments=True), cli, as_root=page == "deployment")
        elif block.language == "python":
            if page != "sources":
                exec(block.text, names)
        elif block.language == "toml":
            check_toml(block, tmp_path, cli, data)
        elif "mcpServers" in block.text:
            parse(json.loads(block.text)["mcpServers"]["techtrends"]["args"])
        else:
            assert block.language == "json"
            send_row(block.text, cli)


def web():
    return create_app(Workspace.open()).test_client()


def run_line(words, cli, as_root):
    if words[:1] == ["curl"]:
        assert web().get(words[-1]).status_code == 200, words
    elif words[:1] == ["techtrends"]:
        parse(words[1:])
        if not (as_root or words[1] in NOT_RUN or " ".join(words[1:3]) in NOT_RUN):
            if words[1] == "restore":
                gc.collect()  # Earlier commands ran in this process, and left databases open.
            cli(*words[1:])


def check_toml(block, folder, cli, data):
    if block.file == "topics.toml":
        (data / block.file).write_text(block.text)
        (data / "techtrends.toml").write_text(f'topics.file = "{block.file}"')
        listed = json.loads(cli("topic-list", "--json").stdout)["results"]
        assert [topic["id"] for topic in listed] == list(tomllib.loads(block.text))
    elif "project" not in tomllib.loads(block.text):
        (folder / "techtrends.toml").write_text(block.text)
        load_settings(folder)


def send_row(text, cli):
    if "action" in json.loads(text):
        assert web().post("/activity", data=text).json == {"accepted": 1}
    else:
        cli("import", "-", input=text)


USING_THE_EXTENSIONS = """
import techtrends
from techtrends.cli import main
from techtrends.web.app import create_app

main(["update"], standalone_mode=False)
main(["size", "--to", "2024-03-01", "--csv"], standalone_mode=False)
tt = techtrends.open()
web = create_app(tt.workspace).test_client()
assert tt.search("tld:org").total == 50
assert tt.size().posts == web.get("/size").json["posts"] == 60
assert "/size" in web.get("/openapi.json").json["paths"]
"""


def test_one_file_and_one_line_add_a_stage_a_field_and_a_question(reader, tmp_path):
    shutil.copytree(ROOT / "techtrends", tmp_path / "techtrends")
    for block in blocks("architecture"):
        if block.language == "python":
            (tmp_path / block.file).write_text(block.text)
        elif block.language == "diff":
            imports, anchor, added = re.fullmatch(
                r"\+\+\+ .*\n(?:\+(.*\n))? (.*\n)\+(.*\n)", block.text
            ).groups("")
            source = (tmp_path / block.file).read_text()
            assert source.count(anchor) == 1
            (tmp_path / block.file).write_text(imports + source.replace(anchor, anchor + added))
    done = subprocess.run(
        [sys.executable, "-c", USING_THE_EXTENSIONS],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("New: ") == 60
    assert done.stdout.split()[-2:] == ["posts", "5"]
