import json
import time

import pytest

from techtrends.store.browsemap import activity
from techtrends.store.browsemap.daily_key import DailyKey
from techtrends.times import DAY
from techtrends.web.activity import COOKIE

ROW = {"entity": "page", "key": "A", "action": "view"}


def row_count(site):
    site.app.extensions["recorder"].wait()
    with site.workspace.activity_db.read() as connection:
        return activity.row_count(connection)


def test_a_beacon_gets_a_cookie_and_the_servers_time(site):
    client = site.browser("203.0.113.9")
    body = json.dumps(ROW | {"time": "2001-01-01T00:00:00Z"})
    reply = client.post("/activity", data=body, content_type="text/plain")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert "Set-Cookie" not in client.post("/activity", json=ROW | {"key": 7}).headers
    assert site.stored().count(client.get_cookie(COOKIE).value) == 1
    site.refresh()
    assert row_count(site) == 2
    for path in filter(lambda path: path.is_file(), site.data.rglob("*")):
        assert b"203.0.113.9" not in path.read_bytes()


@pytest.mark.parametrize(
    "headers", [{"DNT": "1"}, {"Sec-GPC": "1"}, {"User-Agent": "Mozilla/5.0 (Googlebot/2.1)"}]
)
def test_nothing_is_kept_of_those_who_opt_out_or_crawl(site, headers):
    reply = site.browser("10.0.0.1").post("/activity", json=ROW, headers=headers)
    assert (reply.json, reply.headers.get("Set-Cookie")) == ({"accepted": 0}, None)
    assert row_count(site) == 0


def test_the_operator_can_turn_it_all_off(site):
    site.load(site.rows("xyz", "AB"))
    site.refresh()
    site.configure("[activity]\nenabled = false")
    assert site.listed("A") == []
    assert site.browser("10.0.0.1").post("/activity", json=ROW).json == {"accepted": 0}
    assert "activity.enabled" in site.load(site.rows("u", "AB"), status=1).stderr
    assert row_count(site) == 6


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not valid JSON"),
        ("[" * 5000, 400, "not valid JSON"),
        ("[1]", 400, "is an object"),
        (json.dumps([ROW] * 21), 400, "1 to 20"),
        (json.dumps([ROW, ROW | {"action": "buy"}]), 400, "action: 'buy'"),
        (json.dumps(ROW | {"entity": "<b>"}), 400, "entity"),
        (json.dumps(ROW | {"key": " "}), 400, "key is missing"),
        (json.dumps(ROW | {"key": True}), 400, "key is not text"),
        (json.dumps(ROW | {"key": "a\x1b[2J"}), 400, "control character"),
        (json.dumps(ROW | {"key": "k" * 501}), 400, "longer than 500"),
        (json.dumps(ROW | {"key": "k" * 20_000}), 413, "exceeds"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused_whole(site, body, status, cause):
    reply = site.browser("10.0.0.1").post("/activity", data=body)
    assert reply.status_code == status
    assert cause in reply.json["message"]
    assert row_count(site) == 0


def test_other_sites_and_hasty_clients_are_refused(site, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: site.now)
    site.configure("[activity]\nrows_per_minute = 2")
    client = site.browser("10.0.0.1")
    foreign = client.post("/activity", json=ROW, headers={"Sec-Fetch-Site": "cross-site"})
    assert foreign.status_code == 403
    assert [client.post("/activity", json=ROW).status_code for _ in range(3)] == [200, 200, 429]
    assert site.browser("10.0.0.2").post("/activity", json=ROW).status_code == 200
    assert site.browser("10.0.0.3").post("/activity", json=[ROW] * 3).status_code == 429


def test_a_report_does_not_wait_for_a_busy_database(site):
    client = site.browser("10.0.0.1")
    with site.workspace.activity_db.write():
        assert client.post("/activity", json=ROW).json == {"accepted": 1}
    assert row_count(site) == 1


def test_dropping_the_cookie_every_day_pushes_nothing(site, monkeypatch):
    for day in range(-4, 1):
        monkeypatch.setattr(time, "time", lambda day=day: site.now + day * DAY)
        for suffix in range(3):
            site.browse(site.browser(f"2001:db8::{suffix}"), "AB")
    for number in range(3):
        site.browse(site.browser(f"10.0.0.{number}"), "CD")
    site.refresh()
    assert (site.listed("A"), site.listed("C")) == ([], ["D"])


def test_the_key_is_shared_for_a_day_and_then_gone(site):
    today = site.now // DAY
    _, first = DailyKey(site.data).on(today)
    assert DailyKey(site.data).on(today) == (today, first)
    _, second = DailyKey(site.data).on(today + 1)
    assert first not in (site.data / "activity.key").read_bytes()
    assert DailyKey(site.data).on(today) == (today + 1, second)
    site.refresh(full=False, later=2 * DAY)
    assert not (site.data / "activity.key").exists()


def test_erasing_takes_a_reader_out_of_the_store_and_the_lists(site):
    readers = [site.browser(f"10.0.0.{number}") for number in range(3)]
    for reader in readers:
        site.browse(reader, "AB")
    site.browse(readers[0], ["my illness"], "query", "search")
    site.refresh()
    visitor = readers[0].get_cookie(COOKIE).value
    assert readers[0].delete("/activity").json == {"erased": 3}
    assert readers[0].get_cookie(COOKIE) is None
    assert "illness" not in site.stored()
    assert visitor not in site.stored()
    site.refresh(full=False)
    assert site.listed("A") == []
    assert row_count(site) == 4


def test_unfollowing_withdraws_the_follow(site):
    reader = site.browser("10.0.0.1")
    site.browse(reader, ["acme", "initech"], "company", "follow")
    site.browse(reader, ["Acme"], "company", "unfollow")
    assert "acme" not in site.stored()
    assert row_count(site) == 1


def test_repeating_a_file_changes_nothing_even_after_an_erasure(site):
    rows = site.rows("xyz", "AB", days_ago=1)
    assert "6 new" in site.load(rows).stderr
    site.app.test_client().delete("/activity?visitor=x")
    before = row_count(site), activity_progress(site)
    assert "0 new, 6 seen before" in site.load(rows).stderr
    assert (row_count(site), activity_progress(site)) == before


def activity_progress(site):
    with site.workspace.activity_db.read() as connection:
        return activity.extent(connection)


def test_bad_rows_are_named_and_old_rows_are_counted(site):
    good = site.rows("x", "AB")
    bad = [good[0] | {"time": "soon"}, good[0] | {"visitor": None}, good[0] | {"action": "buy"}]
    said = site.load(good, bad, site.rows("y", "ABC", days_ago=91), status=1).stderr
    for part in (
        "line 3: time",
        "line 4: visitor",
        "line 5: action",
        "3 rows are older",
        "90 days",
    ):
        assert part in said
    assert row_count(site) == 2


def test_a_spreadsheets_table_is_read(site, cli, tmp_path):
    site.configure("[activity]\nretention_days = 0")
    lines = [f"{v};Page;{k};VIEW;25.03.2016 10:0{i}" for v in "xyz" for i, k in enumerate("AB")]
    path = tmp_path / "log.csv"
    text = "\r\n".join(["Readers", "Visitor;Entity;Key;Action;Time", "", *lines])
    path.write_text(text, encoding="utf-8-sig")
    cli("import-activity", path)
    site.refresh()
    assert site.listed("A") == ["B"]
