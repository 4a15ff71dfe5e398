import pytest

from techtrends.errors import InvalidInput
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

ROW = {"entity": "query", "key": "rust", "action": "search"}
BROWSER = {"User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"}


def status_for(client, host):
    return client.get("/topics/list", headers={"Host": host}).status_code


def test_only_names_that_no_stranger_can_point_here_are_served(client):
    for host in (
        "localhost",
        "LocalHost.:81",
        "a.localhost",
        "127.0.0.1:80",
        "[::1]:8",
        "192.0.2.1",
    ):
        assert status_for(client, host) == 200, host
    for host in ("other.example", "localhost.example", "127.0.0.1.example", "a@localhost", "[::1"):
        assert status_for(client, host) == 400, host
    assert "server.hosts" in client.get("/", base_url="http://other.example").json["message"]


def test_a_setting_names_more_hosts_however_they_are_typed(data):
    hosts = '["https://Trends.example:8443/", "*.wild.example", "bücher.example"]'
    (data / "techtrends.toml").write_text(f"[server]\nhosts = {hosts}", encoding="utf-8")
    client = create_app(Workspace.open()).test_client()
    for host in ("trends.example", "a.wild.example:81", "xn--bcher-kva.example", "localhost"):
        assert status_for(client, host) == 200, host
    assert status_for(client, "a.trends.example") == 400
    (data / "techtrends.toml").write_text('[server]\nhosts = ["a.example, b.example"]')
    with pytest.raises(InvalidInput, match="hosts"):
        Workspace.open()


@pytest.mark.parametrize(
    ("headers", "is_own"),
    [
        ({}, True),
        ({"User-Agent": "Mozilla/5.0 (Windows NT 10.0) PowerShell/7.4"}, True),
        (BROWSER | {"Sec-Fetch-Site": "same-origin"}, True),
        (BROWSER | {"Sec-Fetch-Site": "none"}, True),
        (BROWSER | {"Origin": "http://localhost"}, True),
        (BROWSER | {"Referer": "http://localhost/explore?query=a"}, True),
        (BROWSER | {"X-TechTrends": "page"}, True),
        (BROWSER, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Origin": "http://localhost:3000"}, False),
        ({"Origin": "null"}, False),
        ({"Referer": "http://localhost.example/"}, False),
    ],
)
def test_another_origin_can_neither_write_nor_make_the_server_fetch(client, headers, is_own):
    replies = [
        client.post("/activity", json=ROW, headers=headers),
        client.delete("/activity", headers=headers),
        client.get("/example?link=x", headers=headers),
        client.head("/example?link=x", headers=headers),
    ]
    assert [reply.status_code for reply in replies] == (
        [200, 200, 400, 400] if is_own else [403] * 4
    )
    assert client.get("/search?query=a", headers=headers).status_code == 200
