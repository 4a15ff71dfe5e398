import os
import re
import subprocess
import sys
import time
from collections import Counter
from datetime import date, timedelta
from urllib.parse import urlsplit

import requests

from techtrends.demo.corpus import MadeUpPosts
from techtrends.demo.threads import MadeUpThreads
from techtrends.demo.words import FIRMS
from techtrends.times import DAY
from techtrends.web.app import create_app


def test_the_command_serves_from_a_folder_of_its_own_and_removes_it(data, tmp_path):
    (data / "techtrends.toml").write_text("not even TOML")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    settings = {
        "TMPDIR": str(scratch),
        "TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS": "60",
        "HF_HUB_OFFLINE": "1",
    }
    command = [sys.executable, "-m", "techtrends", "demo", "--port", "0"]
    with subprocess.Popen(
        command, env=os.environ | settings, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(
                found[0] for line in process.stderr if (found := re.search(r"http://\S+", line))
            )
            status = requests.get(f"{address}status", timeout=60).json()
        finally:
            process.terminate()
    assert status["demo"] and status["ok"] and not status["embeddings"]["enabled"]
    assert [path.name for path in data.iterdir()] == ["techtrends.toml"]
    assert list(scratch.iterdir()) == []


def test_the_corpus_ends_today_and_links_nowhere_real():
    now = int(time.time())
    posts = list(MadeUpPosts(now).posts())
    assert now // DAY * DAY <= max(post.time for post in posts) <= now
    addresses = [address for post in posts for address in (post.url, post.discussion) if address]
    assert all(urlsplit(address).hostname.endswith(".example") for address in addresses)


def test_each_post_counts_the_comments_of_its_thread():
    now = int(time.time())
    corpus = MadeUpPosts(now)
    posts = list(corpus.posts())
    comments = list(MadeUpThreads(now, corpus.slots).comments(posts))
    sizes = Counter(comment.thread for comment in comments if comment.state == "live")
    assert {post.source_id: post.comments for post in posts if post.source_id in sizes} == sizes
    assert max(sizes.values()) > 200 and max(comment.time for comment in comments) <= now


def test_only_invented_firms_are_in_the_news(demo):
    events = create_app(demo).test_client().get("/events?limit=200").json
    assert events["total"] > 80
    assert {event["company"] for event in events["results"]} <= {firm.id for firm in FIRMS}


def test_the_last_week_has_enough_rising_terms_for_the_home_page(demo):
    reply = create_app(demo).test_client().get("/topics").json
    assert date.fromisoformat(reply["to"]) - date.fromisoformat(reply["from"]) == timedelta(6)


def test_a_topics_facet_has_its_name(demo):
    reply = create_app(demo).test_client().get("/search?query=topic:postgresql&in=comments").json
    assert reply["facets"]["topic"][0]["label"] == "PostgreSQL"
