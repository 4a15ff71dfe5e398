"""The commands, the library's calls and what the server shows."""

import json

import pytest

from techtrends.times import DAY
from tests.watches.conftest import ADDRESS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mine", "quillo"], "already"),
        ([ADDRESS, "quillo"], "letters, digits"),
        (["a", " "], "empty"),
        (["a", "?!"], "nothing to look for"),
        (["a", "NOT quillo"], "nothing to look for"),
        (["a", "topic:nosuch"], "no topic 'nosuch'"),
        (["a", "remote:remote"], "field of jobs"),
        (["a", "title:quillo", "--in", "comments"], "no title"),
        (["a", "quillo", "--every", "often"], "such as 30m"),
        (["a", "quillo", "--every", "1M"], "such as 30m"),
        (["a", "quillo", "--every", "0d"], "more than nothing"),
        (["a", "quillo", "--min-votes", "-1"], "whole number"),
        (["a", "quillo", "--min-votes", "5", "--in", "comments"], "only posts have votes"),
        (["a", "quillo", "--on", "spike", "--every", "1d"], "at once"),
        (["a", "quillo", "--on", "spike", "--in", "jobs"], "once a month"),
        (["a", "quillo", "--notify", "private-path"], "address 1: The address must begin"),
    ],
)
def test_a_bad_watch_is_refused_with_the_cause(me, cli, arguments, cause):
    me.watch("quillo", "Mine")
    status = 1 if cause == "already" else 2
    refusal = cli("watch", "add", *arguments, "--notify", ADDRESS, status=status)
    assert cause in refusal.stderr and "private-path" not in refusal.output
    assert len(me.tt.watch.list().results) == 1


def test_only_add_shows_the_secret_and_nothing_shows_an_address(me, cli, client):
    added = cli("watch", "add", "mine", "title:quillo", "--notify", ADDRESS)
    secret = added.stdout.strip()
    assert secret.startswith("whsec_") and "Only posts are watched" in added.stderr
    me.queue(me.post("Quillo ships"))
    commands = ["list"], ["list", "--json"], ["log", "mine"], ["preview", "mine"]
    shown = [cli("watch", *words).output for words in commands] + [added.stderr]
    shown += [client.get(path).text for path in ("/watches", "/status", "/metrics")]
    shown += [cli("export").output, repr(me.watch("kiln", "other")), repr(me.tt.watch.list())]
    assert not any(part in text for text in shown for part in ("whsec_", "private-path"))
    assert "waiting" in shown[2] and "Quillo ships" in shown[3]
    assert client.get("/watches").json["results"][0] == {
        "name": "mine",
        "state": "ok",
        "waiting": 1,
        "last_sent": None,
        "problem": None,
    }
    assert client.post("/watches", json={}).status_code == 405
    cli("watch", "remove", "mine")
    assert me.take() == []
    assert "no watch" in cli("watch", "log", "mine", status=1).stderr


def test_a_preview_is_of_last_month_and_sends_nothing(me, cli):
    first = me.post("Quillo buys a fjord", -9 * DAY)
    again = me.post("Quillo has bought a fjord", -8 * DAY, url=first.url)
    said = [me.comment(f"Quillo {n}", first, -2 * DAY) for n in range(2)]
    me.update(me.post("Quillo long ago", -40 * DAY), first, again, *said)
    me.watch("quillo"), me.watch("quillo", "monthly", every="30d")
    preview = json.loads(cli("watch", "preview", "mine", "--json").stdout)
    assert (preview["matches"], preview["total"], preview["per_day"]) == (4, 2, 0.07)
    assert [len(message["results"]) for message in preview["messages"]] == [2, 1]
    assert [(m.kind, m.total) for m in me.tt.watch.preview("monthly").messages] == [("digest", 3)]
    assert me.update() == []


def test_a_preview_of_an_archive_ends_with_it(me):
    me.update(me.post("Quillo long ago", -400 * DAY))
    me.watch("quillo")
    preview = me.tt.watch.preview("mine")
    assert preview.total == 1 and "Nothing is newer" in preview.notices[0]


def test_a_misspelt_source_is_pointed_out(me):
    me.update(me.post("Quillo long ago", -400 * DAY))
    added = me.tt.watch.add("mine", "quillo source:hakernews", ADDRESS)
    assert added.notices == ["There is no source 'hakernews'; there are: hackernews."]
