import pytest

from techtrends.store import removals
from tests.support import post, publish

QUOTE = (
    "The company called it the largest purchase in its history, and Dana Ortiz promised that"
    " prices would stay unchanged while Quillbase keeps its brand, its staff and its office."
)


def deal(title="Lumenware buys Quillbase for $2B", when="2024-03-15T12:00", **fields):
    return post(title, when, **({"url": "https://a.example/deal", "votes": 100} | fields))


@pytest.fixture
def published(workspace):
    publish(
        workspace,
        deal("Wow, big news", "2024-03-15T14:00", source="lobsters", votes=300, comments=7),
        deal(comments=30, text=f"{QUOTE} Shares rose."),
        deal(
            "Lumenware to acquire Quillbase",
            "2024-03-16T08:00",
            url="https://b.example/1",
            votes=20,
            text=f"Analysts puzzled over the timing of the Lumenware offer this morning. {QUOTE}"
            " Rivals declined to comment on whether they had bid too.",
        ),
        deal("First rumours", "2021-01-01T00:00", id="rumours"),
        post("Octopus dreams", "2024-03-14T00:00", votes=150),
        post("Glacier sounds", "2024-03-13T00:00", votes=2),
        post("Bronze age trade", "2024-02-01T00:00", votes=5),
    )


def titles(reply):
    return [story["title"] for story in reply["results"]]


def test_the_newest_week_is_ranked_by_combined_popularity(published, client):
    reply = client.get("/stories").json
    assert (reply["from"], reply["to"], reply["total"]) == ("2024-03-10", "2024-03-16", 3)
    assert titles(reply) == ["Lumenware buys Quillbase for $2B", "Octopus dreams", "Glacier sounds"]
    top = reply["results"][0]
    assert (top["size"], top["comments"], top["sources"]) == (3, 37, ["hackernews", "lobsters"])

    for query, sizes in {
        "source=lobsters": [3],
        "min_size=2": [3],
        "from=2024-03-16": [3],
        "to=2024-02-03": [1],
        "from=2030-01-01": [],
    }.items():
        assert [story["size"] for story in client.get(f"/stories?{query}").json["results"]] == sizes


def test_paging_keeps_its_window_when_newer_posts_arrive(published, workspace, client):
    first = client.get("/stories?limit=2").json
    publish(workspace, post("Sourdough chemistry", "2024-06-01T00:00"), full=False)
    second = client.get(first["next"]).json
    assert (titles(second), second["next"]) == (["Glacier sounds"], None)


def test_a_story_shows_its_posts_phrases_and_earlier_discussions(published, client):
    listed = client.get("/stories").json["results"][0]
    story = client.get(f"/stories/{listed['id']}").json
    assert story.items() >= listed.items()
    assert [entry["time"][8:13] for entry in story["posts"]] == ["15T12", "15T14", "16T08"]
    assert all(entry["discussion"] and entry["story"] == story["id"] for entry in story["posts"])
    assert any("largest purchase in its history" in phrase["text"] for phrase in story["phrases"])
    assert story["joined_by"] == ["link", "words"]
    [earlier] = story["earlier"]
    assert earlier["source_id"] == "rumours"
    assert client.get(f"/stories/{earlier['story']}").json["earlier"] == []


def test_a_merged_story_redirects(workspace, client):
    publish(workspace, deal(when="2024-03-01T00:00"), deal(when="2024-03-20T00:00"))
    kept, lost = sorted(s["id"] for s in client.get("/stories?from=2024-01-01").json["results"])
    publish(workspace, deal(when="2024-03-10T00:00"))
    moved = client.get(f"/stories/{lost}")
    assert (moved.status_code, moved.location) == (301, f"/stories/{kept}")
    assert client.get(moved.location).json["size"] == 3


def test_a_removed_post_leaves_at_once(workspace, client):
    publish(workspace, deal(id="1"), deal("Secret words", id="2"), post("Octopus dreams", id="3"))
    pair, single = client.get("/stories?limit=2").json["results"]
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "2"), ("hackernews", "3")])
    assert "Secret" not in client.get(f"/stories/{pair['id']}").text
    assert client.get(f"/stories/{single['id']}").status_code == 404
    assert [story["size"] for story in client.get("/stories").json["results"]] == [1]


def test_before_the_first_build_and_with_bad_input(client):
    assert client.get("/stories").json["results"] == []
    for path, status in {
        "/stories/0": 404,
        "/stories/2147483647": 404,
        "/stories?cursor=x": 400,
        "/stories?min_size=0": 400,
        "/stories?from=2024-02-01&to=2024-01-01": 400,
    }.items():
        reply = client.get(path)
        assert (reply.status_code, bool(reply.json["message"])) == (status, True)


def test_both_endpoints_are_described(client):
    assert {"/stories", "/stories/{id}"} <= client.get("/openapi.json").json["paths"].keys()
