import json
import shutil
import subprocess
import sys
from pathlib import Path

import techtrends
from tests.support import post, publish

NEW_FIELD = """
from techtrends.index.fields.base import QueryField


class LengthField(QueryField):
    name = "length"
    example = "length:2"
    meaning = "Titles of so many words."

    def values(self, post, topics):
        return [str(len(post.title.split()))]

    def resolve(self, typed, known):
        return typed.lstrip("0")
"""
USE_IT = """
import json
from click.testing import CliRunner
from techtrends.cli import main
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

def search():
    return client.get("/search?query=length:02").json

client = create_app(Workspace.open()).test_client()
before = search()
CliRunner().invoke(main, ["update"], catch_exceptions=False)
helps = [client.get(path).text for path in ("/openapi.json", "/explore")]
helps.append(CliRunner().invoke(main, ["search", "--help"]).output)
print(json.dumps([before, search(), helps]))
"""


def test_a_new_field_takes_one_file_and_its_registration(workspace, data, tmp_path, monkeypatch):
    publish(workspace, post("Keeping bees"), post("An apiary in winter"))
    copy = shutil.copytree(Path(techtrends.__file__).parent, tmp_path / "copy" / "techtrends")
    (copy / "index/fields/length.py").write_text(NEW_FIELD)
    table = copy / "index/fields/__init__.py"
    registered = "from techtrends.index.fields import length\n_ALL = (length.LengthField(),"
    table.write_text(table.read_text().replace("_ALL = (", registered))
    monkeypatch.setenv("TECHTRENDS_DATA", str(data))

    printed = subprocess.check_output([sys.executable, "-c", USE_IT], cwd=copy.parent)
    before, after, helps = json.loads(printed)
    assert before["total"] == 0 and "next update" in before["notices"][0]
    assert [found["title"] for found in after["results"]] == ["Keeping bees"]
    assert after["notices"] == []
    assert all("length:" in text for text in helps)


def test_an_author_is_found_however_the_name_is_written(workspace, client):
    authors = {"Bees": "PG", "Wasps": "/u/Spez", "Ants": "Zoë  Doe", "About pg": None}
    publish(workspace, *(post(title, author=author) for title, author in authors.items()))

    def titles(query):
        reply = client.get("/search", query_string={"query": query}).json
        return sorted(found["title"] for found in reply["results"])

    assert titles("author:pg") == titles("Author:@Pg") == ["Bees"]
    assert titles("author:spez") == titles("author:u/SPEZ") == ["Wasps"]
    assert titles('author:"ZOË DOE"') == ["Ants"]
    assert titles("-author:pg") == ["About pg", "Ants", "Wasps"]
    assert titles("author:p") == []
