import pytest

from techtrends.pipeline import link_reader
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.standins.web import Site
from tests.support import post, publish

SENTENCE = "The Kubernetes scheduler places each pod on a node that has room for it. "
ARTICLE = f"<title>Scheduling in Kubernetes</title><article><p>{SENTENCE * 8}</p></article>"
# A short page can be read before the timer's thread gets its turn.
LONG = ARTICLE + f"<p>{SENTENCE}</p>" * 10_000
WALL = "<title>Just a moment...</title><p>Enable JavaScript and cookies to continue</p>"


@pytest.fixture
def site():
    site = Site({"/article": ARTICLE, "/wall": WALL, "/long": LONG})
    yield site
    site.close()


@pytest.fixture
def open_client(workspace, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_FETCH__ALLOW_LOOPBACK", "true")
    monkeypatch.setenv("TECHTRENDS_FETCH__HOST_DELAY_SECONDS", "0")
    monkeypatch.setenv("TECHTRENDS_SERVER__EXAMPLES_PER_MINUTE", "3")
    return create_app(Workspace.open()).test_client()


def test_a_page_finds_similar_posts_and_is_not_stored(workspace, site, open_client, cli):
    publish(workspace, post("A scheduler for Kubernetes"), post("Baking bread"))
    before = cli("export").stdout
    reply = open_client.get(f"/example?link={site.url}/article&topics=2")
    assert [result["title"] for result in reply.json["results"]] == ["A scheduler for Kubernetes"]
    assert len(reply.json["topics"]) == 2 and "Kubernetes" in reply.json["topics"]
    assert cli("export").stdout == before and reply.headers["Cache-Control"] == "no-store"


def test_by_default_a_private_address_is_refused_unasked(client, site):
    reply = client.get(f"/example?link={site.url}/article")
    assert (reply.status_code, site.requests) == (400, [])


def test_unusable_pages_get_a_clear_4xx(site, open_client):
    links = [f"{site.url}/wall", f"{site.url}/absent", "file:///absent.txt"]
    replies = [open_client.get("/example", query_string={"link": link}) for link in links]
    assert [reply.status_code for reply in replies] == [422, 422, 400]
    assert "404" in replies[1].json["message"]


def test_it_is_rate_limited_whatever_a_client_claims(open_client):
    replies = [
        open_client.get("/example?link=x", headers={"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(7)
    ]
    assert replies[0].status_code == 400
    assert any(reply.status_code == 429 and "Retry-After" in reply.headers for reply in replies)


def test_a_page_that_takes_too_long_fails_alone(site, open_client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(link_reader, "EXTRACTION_SECONDS", 0.0001)
        reply = open_client.get(f"/example?link={site.url}/long")
    assert reply.status_code == 422 and "too long" in reply.json["message"]
    assert open_client.get(f"/example?link={site.url}/article").status_code == 200
