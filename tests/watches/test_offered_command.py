"""The command that /watches/command writes, as a real shell and a watch read it."""

import random
import subprocess

import pytest

from techtrends.answers.resolving import read_as_typed, resolve
from techtrends.errors import BadParameter
from techtrends.index.query import wanted_tokens
from techtrends.index.search import MatchMode
from techtrends.watches.reading import desk_of

PIECES = [
    *("acme", "go", "postgres", "-acme", "--in", "vs", ",", "OR", "topic:rust", '"a, b"', "'", '"'),
    *("$(echo no)", "`echo no`", "$HOME", ";", "&", "|", "*", "~", "!!", "#", "\\", "\\'", "é"),
    *("\n", "\t", "\x1b[201~", "\0"),
]


def arguments_of(commands):
    script = "\n".join(['techtrends() { printf "%s\\t" "$@"; echo; }', *commands])
    done = subprocess.run(["sh"], input=script, capture_output=True, text=True, check=True)
    return [line.split("\t")[:-1] for line in done.stdout.splitlines()]


def test_any_query_stays_one_argument_that_asks_for_the_same(me):
    chance, desk, exact = random.Random(18), desk_of(me.workspace), MatchMode("exact")
    queries = [" ".join([*chance.choices(PIECES, k=4), "zig"]) for _ in range(150)]
    offers = [me.tt.watch_command(query) for query in queries]
    read = arguments_of(offer.command for offer in offers)
    for query, offer, arguments in zip(queries, offers, read, strict=True):
        assert offer.command.isprintable()
        options = ["--notify", "ADDRESS", "--in", "posts"]
        if offer.query.startswith("-"):
            assert arguments[2:] == [*options, "--", arguments[-2], offer.query]
        else:
            assert arguments[3:] == [offer.query, *options]
        watched, listed = read_as_typed(desk, offer.query, exact)[0], resolve(desk, query, exact)
        assert wanted_tokens(watched.node) == wanted_tokens(listed.node), query


def test_filters_go_into_the_query_and_the_options(me):
    thread = me.post("Acme", id=7)
    me.queue(thread)
    offer = me.tt.watch_command("topic:go", source=["reddit", "hackernews"], min_votes=50)
    assert offer.command == (
        "techtrends watch add go '(source:hackernews OR source:reddit) topic:go'"
        " --notify 'ADDRESS' --in posts --min-votes 50"
    )
    assert offer.notices == []
    assert "exactly" in me.tt.watch_command("acme").notices[0]

    me.watch(me.tt.watch_command("acme", in_="comments", post=1).query, in_=["comments"])
    assert me.update(me.comment("Acme here", on=thread), me.comment("Acme there")) == [
        ["Acme here"]
    ]


def test_a_long_command_is_printed_so_that_it_can_be_pasted(me, cli):
    me.queue(me.post("Acme"))
    query = "acme OR initech site:a-rather-long-name.example"
    printed = cli("watch-command", query, "--min-votes", "50").stdout
    assert printed == me.tt.watch_command(query, min_votes=50).command + "\n"


@pytest.mark.parametrize("query", ["topic:nonsense", " ", "salary:100k"])
def test_a_query_that_no_watch_could_have_is_refused(me, query):
    with pytest.raises(BadParameter):
        me.tt.watch_command(query)
