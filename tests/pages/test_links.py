from techtrends.preprocess import urls
from techtrends.store import removals
from tests.support import post, publish

HOME = "https://a.example/"


def variants(client, url):
    results = client.get("/links/variants", query_string={"url": url}).json["results"]
    return [(found["url"], found["posts"]) for found in results]


def test_stored_links_are_joined_by_new_rules(workspace, client, monkeypatch):
    removed = post("Removed", url=f"{HOME}?ref=a-digest")
    with monkeypatch.context() as earlier:
        earlier.setattr(urls, "is_tracking", lambda pair, page: False)
        earlier.setattr(urls, "RULES_VERSION", urls.RULES_VERSION - 1)
        launch = post("Launch", url=f"{HOME}?hn", text="Tide tables for every harbour.")
        publish(workspace, launch, post("Again", url=HOME), removed)
        with workspace.db.write() as connection:
            removals.remove_posts(connection, [(removed.source, removed.source_id)])
        assert variants(client, HOME) == [(f"{HOME}?hn", 1)]
    publish(workspace, removed)
    found = client.get("/documents", query_string={"url": f"{HOME}?utm_source=x"}).json["results"]
    assert {(each["id"], each["title"]) for each in found} == {(1, "Launch"), (2, "Again")}
    assert client.get("/search?query=harbour&match=exact").json["total"] == 2
    assert variants(client, HOME) == []


def test_the_same_path_is_offered_under_other_queries(workspace, client):
    ends = ["", "?source=new", "?v=2", "?v=2&hn", "about?v=2", "#/inbox"]
    videos = [f"watch?v={number}" for number in range(12)] + ["watch?v=1&t=30"]
    publish(workspace, *(post(f"Page {end}", url=HOME + end) for end in ends + videos))
    assert variants(client, HOME) == [(f"{HOME}?v=2", 2), (f"{HOME}?source=new", 1)]
    assert (HOME, 1) in variants(client, f"{HOME}?never=posted")
    assert variants(client, f"{HOME}watch?v=1") == [(f"{HOME}watch?v=1&t=30", 1)]
    assert variants(client, "no link") == []
