import json

import pytest

from techtrends.errors import InvalidInput
from techtrends.pipeline.browsemap.health import activity_status
from techtrends.store.browsemap import maps as activity_maps
from techtrends.times import DAY
from tests.support import post, publish


def block(name, *steps, entity="page"):
    chain = ", ".join((*steps, '{ module = "count_cooccurrence" }'))
    return (
        f'[browsemaps.{name}]\nentity = "{entity}"\nactions = {{ view = 1 }}\nsteps = [{chain}]\n'
    )


def test_a_block_of_settings_is_all_a_new_map_needs(site, cli):
    site.load(site.rows("xyz", "ABC"))
    cli("build")
    first, second = site.get("/browsemaps/pages", key="A")["results"]
    assert (first["key"], first["basis"], second["key"]) == ("B", "activity", "C")
    assert first["score"] > second["score"] > 0
    names = {found["name"] for found in site.get("/browsemaps")["results"]}
    assert names == {"pages", "posts", "companies", "follows", "queries"}


def test_unknown_keys_are_empty_and_unknown_maps_are_errors(site):
    assert site.listed("A") == site.listed("²", "posts") == site.listed("9" * 400, "posts") == []
    client = site.app.test_client()
    assert client.get("/browsemaps/nothing?key=A").status_code == 404
    assert "key" in client.get("/browsemaps/pages").json["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (block("m", '{ module = "drop_robots" }'), "drop_robots.*drop_bots"),
        (block("m", '{ module = "decay", halflife = 3 }'), "Unknown setting.*halflife"),
        (block("m", '{ module = "count_cooccurrence" }'), "must be the last step"),
        ('[browsemaps.m]\nentity = "page"', "browsemaps.m.actions"),
        ("[browsemaps.posts]\nactions = { veiw = 1 }", "veiw"),
        ('[browsemaps.posts]\nrefresh = "often"', "'often' is not a duration"),
        ("[browsemaps.posts.variants]\na = { percent = 60 }\nb = { percent = 50 }", "up to 110"),
    ],
)
def test_a_wrong_block_names_its_fault(site, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        site.configure(text)


def test_one_key_of_a_shipped_map_can_be_changed(site, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_BROWSEMAPS__POSTS__REFRESH", "5m")
    site.configure("")
    maps = site.workspace.settings.browsemaps
    assert (maps["posts"].refresh, maps["posts"].entity, maps["pages"].entity) == (
        300,
        "post",
        "page",
    )


def test_update_refreshes_only_what_is_due(site):
    site.load(site.rows("xyz", "AB"))
    site.refresh(full=False)
    for number in range(3):
        site.browse(site.browser(f"10.0.0.{number}"), "CD")
    site.refresh(full=False, later=3600)
    assert (site.listed("A"), site.listed("C")) == (["B"], [])
    site.refresh(full=False, later=6 * 3600)
    assert (site.listed("A"), site.listed("C")) == (["B"], ["D"])


def test_updates_end_with_the_lists_of_a_build(site):
    for day in range(4):
        site.load(*(site.rows([f"{day}-{v}"], "ABCDE"[v % 3 :: day + 1]) for v in range(12)))
        site.refresh(full=False)
    updated = [site.get("/browsemaps/pages", key=key) for key in "ABCDE"]
    site.refresh()
    assert updated == [site.get("/browsemaps/pages", key=key) for key in "ABCDE"]
    assert all(reply["results"] for reply in updated)


def test_a_failed_refresh_leaves_the_published_map(site, monkeypatch):
    site.load(site.rows("xyz", "AB"))
    site.refresh()
    site.load(site.rows("uvw", "AC"))
    monkeypatch.setattr(activity_maps, "orjson", None)
    with pytest.raises(AttributeError):
        site.refresh()
    monkeypatch.undo()
    assert site.listed("A") == ["B"]


def test_a_segment_and_an_age_limit(site):
    segment = '{ module = "select_segment", entity = "job", action = "follow", keys = ["cto"] }'
    site.configure(block("ctos", segment) + block("new", '{ module = "drop_expired" }'))
    site.load(
        site.rows("xyz", "AB"),
        site.rows("xyz", ["cto"], "job", "follow"),
        site.rows("uvw", "AC"),
        site.rows("uvw", ["cfo"], "job", "follow"),
        site.rows("t", "B", days_ago=40),
    )
    site.refresh()
    assert (site.listed("A", "ctos"), site.listed("A", "new")) == (["B"], ["C"])


def test_history_fills_a_thin_list_and_says_so(site):
    site.load(site.rows("xyz", "AB"), site.rows("uvw", "CD"), site.rows("rst", "EF"))
    site.refresh()
    reply = site.app.test_client().get("/browsemaps/pages?key=A&history=E&history=C")
    found = [(result["key"], result["basis"]) for result in reply.json["results"]]
    assert found == [("B", "activity"), ("F", "history"), ("D", "history")]
    assert reply.headers["Cache-Control"] == "no-store"


def test_posts_are_filled_by_content_and_removed_ones_vanish(site, cli):
    titles = ["Rust compiler speed", "Baking sourdough", "Writing a compiler in Rust", "Old maps"]
    days = [f"2024-0{month}-01T12:00" for month in (1, 3, 5, 7)]
    site.load(site.rows("xyz", ["1", "2", "999"], "post"))
    publish(site.workspace, *(post(t, day, id=t[0]) for t, day in zip(titles, days, strict=True)))
    results = site.get("/browsemaps/posts", key="1")["results"]
    assert [(r["title"], r["basis"]) for r in results] == [
        ("Baking sourdough", "activity"),
        ("Writing a compiler in Rust", "content"),
    ]
    with site.workspace.db.write() as connection:
        connection.exec_driver_sql("DELETE FROM posts WHERE id = 2")
    assert site.listed("1", "posts") == ["3"]


def test_retention_removes_rows_keys_and_lists(site):
    site.load(
        site.rows(["reader-1", "reader-2", "reader-3"], ["secret-a", "secret-b"], days_ago=89)
    )
    site.refresh()
    assert site.listed("secret-a") == ["secret-b"]
    site.refresh(full=False, later=2 * DAY)
    assert "secret" not in site.stored()
    assert "reader" not in site.stored()


def usual_days(site, first, last):
    return [
        site.rows([f"{day}-{v}" for v in range(20)], "AB", days_ago=day)
        for day in range(first, last + 1)
    ]


def test_a_silent_feed_shows_in_status_and_its_map_is_kept(site, cli):
    site.load(*usual_days(site, 3, 12))
    site.refresh(later=-2 * DAY)
    site.configure("")
    site.load(site.rows("xyz", "AC", days_ago=1))
    site.refresh()
    assert site.listed("A") == ["B"]
    assert site.get("/browsemaps")["results"][-1]["held"]
    (problem,) = json.loads(cli("browsemaps", "--json").stdout)["problems"]
    assert "page view looks broken: 6 rows" in problem
    assert "usual 40" in problem

    site.load(site.rows("tuvw", "AD"))
    site.refresh()
    assert activity_status(site.workspace, site.now)["problems"] == []
    assert site.listed("A") == ["B", "D", "C"]


def test_logs_that_are_imported_late_are_not_held_back(site):
    site.load(*usual_days(site, 10, 16))
    site.refresh()
    site.load(*usual_days(site, 3, 9), site.rows("xyz", "CD", days_ago=4))
    site.refresh(full=False)
    assert site.listed("C") == ["D"]


def test_a_held_map_ignores_a_flood_but_not_an_erasure(site):
    site.load(*usual_days(site, 1, 8), site.rows("xyz", "CD", days_ago=1))
    site.refresh()
    site.load(site.rows(range(300), "AE"))
    site.refresh()
    assert (site.listed("A"), site.listed("C")) == (["B"], ["D"])
    site.app.test_client().delete("/activity?visitor=x")
    site.refresh(full=False)
    assert (site.listed("A"), site.listed("C")) == (["B"], [])


def test_one_client_s_flood_does_not_hold_a_map(site):
    site.configure("[activity]\nrows_per_minute = 1000")
    site.load(*usual_days(site, 1, 8))
    site.refresh()
    flooder = site.browser("10.0.0.9")
    for batch in range(25):
        site.browse(flooder, [f"{batch}-{number}" for number in range(20)])
    site.load(site.rows("xyz", "CD"))
    site.refresh()
    assert site.listed("C") == ["D"]
    assert activity_status(site.workspace, site.now)["problems"] == []
