import random
from collections import Counter

import numpy as np
import pytest

from techtrends.analysis.browsemap.click_through import click_through
from techtrends.analysis.browsemap.propensity import FEATURES, STARTING_WEIGHTS
from techtrends.analysis.browsemap.variants import variant_for
from techtrends.answers.browsemap.lists import related_searches
from techtrends.store.browsemap import maps
from tests.browsemaps.logs import log_of, visit
from tests.support import post, publish

VARIANT = """
[browsemaps.pages.variants.clicks]
percent = 30
actions = { click = 1.0 }
"""


def related(site, query):
    return related_searches(site.app.extensions["library"].workspace, query, 10)


def test_related_searches_come_from_four_signals_in_order(site):
    def searched(visitors, *queries):
        return site.rows(visitors, queries, "query", "search")

    def clicked(visitors, entity, key):
        return site.rows(visitors, [key], entity, "click", after=60)

    site.load(
        searched("abc", "Rust  async", "tokio"),
        searched("def", "rust async"),
        clicked("def", "post", "7"),
        searched("ghi", "futures"),
        clicked("ghi", "post", "7"),
        searched("jkl", "rust async"),
        clicked("jkl", "query", "green threads"),
        searched("mno", "python async"),
        # Two visitors are too few on every path.
        searched("pq", "rust async", "my rust secret"),
        clicked("pq", "post", "7"),
        site.rows("pq", ["my other secret"], "query", "click", after=70),
    )
    site.refresh()
    assert related(site, "RUST async") == [
        ("tokio", "searched_together"),
        ("futures", "same_click"),
        ("green threads", "chosen"),
        ("python async", "shared_words"),
    ]


def test_one_client_cannot_suggest_a_phrase(site):
    for _ in range(5):
        client = site.browser("10.0.0.1")
        site.browse(client, ["rust", "rust pills"], "query", "search")
        site.browse(client, ["rust pills now"], "query", "click")
        site.browse(client, ["7"], "post", "click")
    site.refresh()
    assert related(site, "rust") == related(site, "pills") == []


def test_a_variant_has_its_stable_share_its_own_lists_and_its_click_through(site, cli):
    site.configure(VARIANT)
    pages = site.workspace.settings.browsemaps["pages"]
    assigned = {str(v): variant_for("pages", pages, str(v)) for v in range(2000)}
    assert Counter(assigned.values())["clicks"] == pytest.approx(600, abs=60)
    site.load(
        site.rows("xyz", "AB"),
        site.rows("xyz", "AC", action="click"),
        site.rows("uv", "AD", action="click"),
    )
    site.refresh()
    for number, (visitor, variant) in enumerate(list(assigned.items())[:30]):
        reply = site.get("/browsemaps/pages", key="A", visitor=visitor)
        assert reply["variant"] == variant
        assert [r["key"] for r in reply["results"]] == ["C" if variant == "clicks" else "B"]
        actions = ["view", "click"] if variant == "clicks" else ["view"]
        row = {"visitor": visitor, "entity": "browsemap", "key": "pages"}
        site.browser(f"10.0.0.{number}").post(
            "/activity", json=[row | {"action": a} for a in actions]
        )
    assert site.get("/browsemaps/pages", key="A")["variant"] is None
    site.app.extensions["recorder"].wait()
    site.refresh()
    control, clicks = (
        v["click_through"] for v in site.get("/browsemaps")["results"][-1]["variants"]
    )
    assert (control["rate"], clicks["rate"], control["views"] + clicks["views"]) == (0, 1, 30)
    assert 0 < control["high"] < clicks["low"] < 1
    assert "clicks (30%): click-through 100.0%" in cli("browsemaps").stdout


def rate_of(*visits):
    log = log_of(*visits)
    return click_through(log, log.feed == 2, 3)


def test_the_interval_is_wilsons_and_widens_when_few_visitors_make_the_views():
    def readers(count, views):
        shown = [visit(v, [1] * views) for v in range(count)]
        return shown + [visit(v, [1] * views, feed=2) for v in range(count // 5)]

    many, few = rate_of(*readers(100, 1)), rate_of(*readers(10, 10))
    assert many[3:] == pytest.approx((0.2, 0.1334, 0.2888), abs=1e-4)
    assert few.rate == 0.2
    assert few.high - few.low > 2 * (many.high - many.low)


def test_dropped_cookies_are_one_visitor_of_a_variant():
    pushed = [visit(v, [1], address="a", feed=feed) for v in range(50) for feed in (1, 2)]
    assert rate_of(*pushed) is None
    honest = [visit(v, [1], address=f"h{v}") for v in range(100, 103)]
    assert rate_of(*pushed, *honest).rate == 0.25


def test_similar_companies_come_from_content_and_then_from_readers_too(site):
    titles = ["Nvidia and AMD release new GPU drivers"] * 3 + ["Netflix raises streaming prices"]
    publish(site.workspace, *map(post, titles))
    first = site.get("/companies/nvidia/similar")["results"][0]
    assert (first["key"], first["title"], first["basis"]) == ("amd", "AMD", "content")
    assert site.listed("nvidia", "companies")[0] == "amd"
    newcomer = site.get("/recommendations/companies")["results"]
    assert {(r["key"], r["basis"]) for r in newcomer[:2]} == {
        ("amd", "popular"),
        ("nvidia", "popular"),
    }

    site.load(
        site.rows("xyz", ["nvidia", "netflix"], "company", "follow"),
        site.rows("uv", ["nvidia", "airbus"], "company", "follow"),
    )
    site.refresh(full=False)
    results = site.get("/recommendations/companies", following=["nvidia", "amd"])["results"]
    assert [r["key"] for r in results if r["basis"] == "activity"] == ["netflix"]
    assert results[0]["key"] == "netflix"
    assert not {"nvidia", "amd", "airbus"} & {r["key"] for r in results}
    assert site.app.test_client().get("/companies/no-such-firm/similar").status_code == 404


def test_the_model_learns_what_predicts_a_follow(site):
    clubs = [
        ["nvidia", "netflix", "airbus"],
        ["amd", "spotify", "boeing"],
        ["intel", "uber", "ibm"],
    ]
    shuffle = random.Random(0).sample
    site.load(*(site.rows([v], shuffle(clubs[v % 3], 3), "company", "follow") for v in range(150)))
    publish(site.workspace)
    with site.workspace.activity_db.read() as connection:
        weights = maps.FOLLOW_MODEL.get(connection)
    assert weights != list(STARTING_WEIGHTS)
    assert FEATURES[np.argmax(weights[:-1])] == "followed"
    assert weights[FEATURES.index("same_industry")] < 0
    results = site.get("/recommendations/companies", following=["amd", "boeing"])["results"]
    assert results[0]["key"] == "spotify"
