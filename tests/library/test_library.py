"""The library, the API and the commands give the same answers."""

import csv
import io
import json
import shutil
import subprocess
import sys
from dataclasses import KW_ONLY, dataclass
from datetime import date, datetime, timedelta, timezone
from typing import Annotated

import numpy as np
import pytest

import techtrends
from techtrends.answers.parameters import Filters
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.library import TechTrends, asking, questions
from techtrends.web.app import create_app
from tests.support import post, publish

# Each question's path and command, its positional argument and its other parameters.
ASKED = {
    "search": ("/search?query=rust&in=title", "rust", {"in_": "title"}),
    "documents": ("/documents?limit=2", None, {"limit": 2}),
    "document": ("/documents/hackernews:8863", "hackernews:8863", {}),
    "trends": ("/trends?query=rust&interval=year", "rust", {"interval": "year"}),
    "topics": ("/topics?query=postgres&kind=popular", "postgres", {"kind": "popular"}),
    "comments": ("/documents/hackernews:8863/comments", "hackernews:8863", {}),
    "topic_list": ("/topics/list", None, {}),
    "suggest": ("/suggest?query=post", "post", {}),
    "stories": ("/stories?from=2024-03-01&limit=3", None, {"from_": "2024-03-01", "limit": 3}),
    "story": ("/stories/1", 1, {}),
    "events": ("/events?event=layoffs", None, {"event": "layoffs"}),
    "event": ("/events/1", 1, {}),
    "link_variants": ("/links/variants?url=a.example/x", "a.example/x", {}),
    "event_sums": ("/events/sums?event=layoffs", None, {"event": "layoffs"}),
    "companies": ("/companies?query=intel", "intel", {}),
    "company": ("/companies/intel", "intel", {}),
    "similar_companies": ("/companies/intel/similar", "intel", {}),
    "recommendations": ("/recommendations/companies?following=intel", "intel", {}),
    "watches": ("/watches", None, {}),
    "browsemaps": ("/browsemaps", None, {}),
    "browsemap": ("/browsemaps/posts?key=1", "posts", {"key": 1}),
    "hiring": ("/hiring?query=rust", "rust", {}),
    "salaries": ("/salaries?query=rust&currency=EUR", "rust", {"currency": "EUR"}),
    "opinions": ("/opinions?query=rust&limit=2", "rust", {"limit": 2}),
    "switches": ("/switches?query=rust", "rust", {}),
    "watch_command": ("/watches/command?query=rust&in=jobs", "rust", {"in_": "jobs"}),
    "interpret": ("/interpret?query=go+vs+rust", "go vs rust", {}),
}


def but_next(reply):
    return {name: value for name, value in reply.items() if not name.endswith("next")}


def test_every_question_is_compared():
    # These depend on another site, the moment or weeks of posts, and have tests of their own.
    assert questions().keys() - ASKED.keys() == {"example", "status", "saga", "switch_sentences"}


@pytest.mark.parametrize("name", ASKED)
def test_every_edge_gives_the_same_json_and_csv(tt, api, cli, name):
    path, leading, others = ASKED[name]
    arguments = [] if leading is None else [leading]
    options = [f"--{key.rstrip('_')}={value}" for key, value in others.items()]
    command = [name.replace("_", "-"), *arguments, *options]
    reply = getattr(tt, name)(*arguments, **others)
    assert but_next(reply.to_dict()) == but_next(api.get(path).json)
    assert reply.to_dict() == json.loads(cli(*command, "--json").stdout)
    assert cli(*command).stdout

    whole = getattr(tt, name)(*arguments, **others, format="csv")
    served = api.get(f"{path}{'&' if '?' in path else '?'}format=csv")
    assert whole.to_csv().encode() == served.data == cli(*command, "--csv").stdout_bytes
    header, *rows = csv.reader(io.StringIO(served.text))
    assert (list(whole.to_pandas().columns), len(whole.to_pandas())) == (header, len(rows))


def test_the_status_has_a_table_too(tt, api):
    assert tt.status().to_pandas()["posts"].tolist() == [9]
    assert next(csv.DictReader(io.StringIO(api.get("/status?format=csv").text)))["posts"] == "9"


def test_data_frames_are_typed_and_keep_text_as_it_is(tt):
    chart = tt.trends(["rust", "zig"], interval="year").to_pandas()
    assert chart.groupby("query")["count"].sum().to_dict() == {"rust": 2, "zig": 0}
    assert chart["start"].dt.year.tolist() == [2023, 2024] * 2
    found = tt.search("rust", sort="date")
    posts = found.to_pandas()
    assert posts["time"].dt.year.tolist() == [2024, 2023]
    assert (posts["votes"].dtype, posts["title"][0]) == ("Int64", "=Rust formulas")
    assert "'=Rust formulas" in found.to_csv()
    assert list(tt.search("zzzzqq").to_pandas().columns) == list(posts.columns)


def test_dates_are_text_or_dates_or_times(tt):
    late_in_new_york = datetime(2024, 1, 9, 22, tzinfo=timezone(timedelta(hours=-5)))
    for day in (
        "2024-01-10",
        date(2024, 1, 10),
        late_in_new_york,
        np.datetime64("2024-01-10T09", "ns"),
    ):
        assert tt.documents(from_=day, to=day).total == 1


@pytest.mark.parametrize("name", ["documents", "stories", "events", "companies"])
def test_every_list_pages_alike(tt, api, name):
    given = {"query": "micro"} if name == "companies" else {}
    whole = getattr(tt, name)(**given).to_dict()["results"]
    by_cursor, cursor = [], None
    while cursor or not by_cursor:
        page = getattr(tt, name)(**given, limit=1, cursor=cursor).to_dict()
        by_cursor, cursor = by_cursor + page["results"], page["next"]
    by_link, link = [], f"/{name}?limit=1" + "&query=micro" * bool(given)
    while link:
        page = api.get(link).json
        by_link, link = by_link + page["results"], page["next"]
        assert link is None or link.startswith("http://localhost/")
    assert by_cursor == by_link == whole and len(whole) > 1


def test_a_query_and_filters_narrow_stories_and_events(tt):
    def firms(**given):
        return [row.company for row in tt.events(**given).results]

    assert firms() == ["spotify", "intel"]
    assert firms(query="zzzzqq") == []
    assert firms(query="oregon") == firms(source="hn") == firms(min_votes=10) == ["intel"]
    assert firms(query="lays -oregon") == ["spotify"]
    assert tt.stories("zzzzqq").total == 0
    assert {story.title for story in tt.stories("sourdough baking").results} == {
        "Baking sourdough at altitude"
    }


@pytest.mark.parametrize("query", ["postgres", "topic:postgres"])
def test_a_query_asks_what_is_said_with_it(tt, query):
    assert "sourdough" in [term.term.lower() for term in tt.topics(kind="popular").results]
    said = tt.topics(query, kind="popular")
    assert (said.total, [term.term for term in said.results]) == (3, ["replication"])
    assert tt.search(said.results[0].query, match="exact").total == said.results[0].count
    assert tt.topics("zzzzqq", kind="popular").results == []


def test_no_filter_is_silently_ignored(api):
    described = api.get("/openapi.json").json["paths"]
    taken = {
        question.path: {each["name"] for each in described[question.path]["get"]["parameters"]}
        for question in questions().values()
    }
    for path, own in taken.items():
        for name in set().union(*taken.values()) - own:
            reply = api.get(path.format(id=1, name="posts"), query_string={name: "1"})
            assert reply.status_code == 400 and f"'{name}'" in reply.json["message"]
    assert api.get("/search?query=rust&query=zig").status_code == 400
    assert api.get("/stories?min=0.5").status_code == 400
    assert api.get("/search?query=rust&_=1700000000").status_code == 200


def test_errors_have_one_root_and_name_their_cause(tt, tmp_path):
    for ask, kind, cause in [
        (lambda: tt.search("rust", limit=0), techtrends.InvalidInput, "'limit'"),
        (lambda: tt.trends("rust", from_="last week"), techtrends.InvalidInput, "2024-01-31"),
        (lambda: tt.trends([]), techtrends.InvalidInput, "'query'"),
        (lambda: tt.events(event="picnic"), techtrends.InvalidInput, "layoffs"),
        (lambda: tt.documents(cursor="x"), techtrends.InvalidInput, "'next'"),
        (lambda: tt.document("hackernews:1"), techtrends.NotFound, "no post"),
        (lambda: tt.story(0), techtrends.NotFound, "no story"),
        (lambda: techtrends.open(tmp_path / "typo"), techtrends.NotFound, "no data folder"),
    ]:
        with pytest.raises(kind, match=cause) as raised:
            ask()
        assert isinstance(raised.value, techtrends.TechTrendsError)
    assert not (tmp_path / "typo").exists()


def test_only_questions_of_the_index_fail_while_it_is_lost(workspace):
    publish(workspace, post("Intel lays off 500 workers in Oregon"))
    shutil.rmtree(workspace.snapshots)
    with techtrends.open(workspace.settings.data) as tt:
        assert tt.events().total == 1 and tt.companies("intel").results and not tt.status().ok
        assert tt.topic_list().results and tt.browsemaps().results and tt.recommendations().results
        assert tt.browsemap("posts", key=1).results == []
        for ask in (tt.documents, tt.stories, tt.topics, lambda: tt.events(source="hn")):
            with pytest.raises(techtrends.Unavailable, match="techtrends update"):
                ask()


def test_an_open_library_follows_what_is_published(workspace):
    with techtrends.open(workspace.settings.data) as tt:
        assert tt.search("rust").total == 0
        publish(workspace, post("Rust"))
        assert tt.ask(techtrends.SearchRequest("rust")).total == 1


LIGHT = """
import sys, techtrends
assert not {"numpy", "pydantic", "sqlalchemy"} & set(sys.modules)
sys.modules["pandas"] = None
reply = techtrends.open().search("rust")
assert reply.total == 2 and not {"flask", "werkzeug"} & set(sys.modules)
try:
    reply.to_pandas()
except techtrends.Unavailable as error:
    print(error)
"""


def test_the_library_needs_neither_flask_nor_pandas(tt):
    assert b"pip install pandas" in subprocess.check_output([sys.executable, "-c", LIGHT])


@dataclass
class Headcount(Reply):
    posts: int


@dataclass(frozen=True)
class HeadcountRequest(Filters[Headcount]):
    """How many posts there are."""

    path = "/headcount"

    _: KW_ONLY
    times: Annotated[int, about("Multiply by this.", ge=1)] = 1

    def answer(self, desk: Desk) -> Headcount:
        return Headcount(self.times * len(desk.snapshot.posts.ids(self.scope(desk.snapshot))))


def test_a_question_is_one_class_and_one_line(tt, cli, monkeypatch):
    monkeypatch.setattr(TechTrends, "headcount", asking(HeadcountRequest), raising=False)
    api = create_app(tt.workspace).test_client()
    assert tt.headcount(source="lobsters", times=3).posts == 6
    assert api.get("/headcount?source=lobsters&times=3").json == {"posts": 6}
    assert "/headcount" in api.get("/openapi.json").json["paths"]
    assert cli("headcount", "--source", "lobsters", "--times", 3).stdout.split() == ["posts", "6"]
    assert "Multiply by this." in cli("headcount", "--help").stdout
    assert "--times" in cli("headcount", "--times", 0, status=2).stderr
