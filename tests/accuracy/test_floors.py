"""Each labelled set goes through `import` and `build`, and must reach its floors in `floors.toml`.

`pytest tests/accuracy -rP` prints the figures.
"""

import json
import tomllib
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pytest

from benchmarks.common import write_lines
from benchmarks.extraction import f1
from benchmarks.metrics import b_cubed, ndcg_at_10, precision_recall
from techtrends.analysis.comments.reader import CommentReader
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.reports import ReportReader
from techtrends.analysis.hiring.reader import read_job
from techtrends.analysis.opinions.reader import OpinionReader
from techtrends.analysis.switches.reader import SwitchReader
from techtrends.analysis.topics.tagger import load_topics
from tests.accuracy.labelled import digest, fingerprint, pages, rows
from tests.sagas.support import gibberish
from tests.support import at

PINNED = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
START = at("2024-03-04T00:00")


def check(name, **figures):
    pinned = PINNED[name]
    print(name, ", ".join(f"{measure} {figure:.3f}" for measure, figure in figures.items()))
    assert digest(pinned["files"]) == pinned["digest"], "The set changed: pin its floors again."
    assert figures.keys() == pinned["floors"].keys()
    for measure, floor in pinned["floors"].items():
        assert figures[measure] >= floor, f"{name}: {measure} is below its floor"


def titled(title, **fields):
    """A post whose id says nothing of its label, or of its place in the set."""
    return {
        "source": "hackernews",
        "id": fingerprint(title),
        "title": title,
        "time": START,
    } | fields


@pytest.fixture
def build(cli, tmp_path):
    """Imports and builds posts, and gives back their enriched export by id."""

    def run(posts):
        posts = sorted(posts, key=lambda post: post["id"])
        write_lines(tmp_path / "posts.jsonl", posts)
        cli("import", tmp_path / "posts.jsonl")
        cli("build")
        exported = list(map(json.loads, cli("export", "--enriched").stdout.splitlines()))
        assert len(exported) == len(posts)
        return {post["id"]: post for post in exported}

    return run


def search(client, query, limit):
    reply = client.get("/search", query_string={"query": query, "limit": limit})
    return [result["source_id"] for result in reply.json["results"]]


@pytest.mark.parametrize(("name", "budget"), [("ranking", "0"), ("ranking_with_embeddings", "120")])
def test_ranking(name, budget, build, client, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", budget)
    posts, gains = [], defaultdict(dict)
    for gain, title, *text in rows("ranking"):
        if gain == "?":
            query = title
        else:
            posts.append(titled(title, text="".join(text) or None))
            gains[query][fingerprint(title)] = int(gain)
    build(posts)
    ranked = {query: search(client, query, 10) for query in gains}
    # Most queries match under ten posts, so nDCG mainly tests what is found, and hardly its order.
    check(
        name,
        ndcg=mean(ndcg_at_10(ranked[query], gains[query]) for query in gains),
        answer_first=mean(gains[query].get(ranked[query][0]) == 2 for query in gains),
    )


def test_senses(build, client):
    cases = rows("senses")
    build(titled(title) for _, _, title in cases)
    judged = {(topic, fingerprint(title)): meant == "yes" for topic, meant, title in cases}
    topics = {topic for topic, _ in judged}
    found = {(topic, key) for topic in topics for key in search(client, f"topic:{topic}", 100)}
    precision, recall = precision_recall(found & judged.keys(), set(filter(judged.get, judged)))
    check("senses", precision=precision, recall=recall)


def test_senses_in_comments():
    reader = CommentReader(load_topics(None), Linker(shipped_companies()))
    found, true = set(), set()
    for tag, meant, text in rows("comments"):
        reading = reader.read(text.replace("¶", "\n"))
        field, _, value = tag.partition(":")
        if value in (reading.topics if field == "topic" else reading.companies):
            found.add((tag, text))
        if meant == "yes":
            true.add((tag, text))
    precision, recall = precision_recall(found, true)
    check("senses_in_comments", precision=precision, recall=recall)


def test_opinions():
    found, true = set(), set()
    for subject, side, text in rows("opinions"):
        judged = OpinionReader([subject]).read(text.replace("¶", "\n"))
        found |= {(subject, text, "praise" if each.is_praise else "complaint") for each in judged}
        true |= {(subject, text, side)} if side != "neither" else set()
    precision, recall = precision_recall(found, true)
    check("opinions", precision=precision, recall=recall)


def test_stories(build):
    posts, true = [], []
    for story, hour, address, title in rows("stories"):
        key, url = fingerprint(address + title), f"https://{address}" if address else None
        posts.append(titled(title, id=key, url=url, time=START + 3600 * int(hour)))
        true.append(story or key)
    built = build(posts)
    _, precision, recall = b_cubed([built[post["id"]]["story"] for post in posts], true)
    check("stories", precision=precision, recall=recall)


def test_sagas(build):
    """Among made-up titles, since a burst shows only against a feed."""
    posts, true = [], []
    for saga, hour, title in rows("sagas"):
        url = f"https://s{fingerprint(title)}.example/"
        posts.append(titled(title, url=url, time=START + 3600 * int(hour)))
        true.append(saga or title)
    built = build(posts + [titled(gibberish(n), time=START + 1800 * n) for n in range(2000)])
    found = [(row["saga"], row["saga"] or row["story"]) for row in (built[p["id"]] for p in posts)]
    _, precision, recall = b_cubed(found, true)
    check("sagas", precision=precision, recall=recall)


@pytest.mark.parametrize(
    ("name", "labels_of"),
    [
        ("companies", lambda post: [company["id"] for company in post["companies"]]),
        ("events", lambda post: post["events"]),
    ],
    ids=["companies", "events"],
)
def test_labels(name, labels_of, build):
    cases = rows(name)
    built = build(titled(title) for _, title in cases)
    found = {(post["title"], label) for post in built.values() for label in labels_of(post)}
    true = {(title, label) for labels, title in cases for label in labels.split()}
    precision, recall = precision_recall(found, true)
    check(name, precision=precision, recall=recall)


def test_parties():
    linker, reader = Linker(shipped_companies()), ReportReader()
    found, true = set(), set()
    for name, parties, title in rows("parties"):
        report = reader.read(name, title, linker.link(title)[0])
        found |= {(title, f"{party.role}={party.name}") for party in report.parties}
        true |= {(title, party) for party in parties.split(", ") if party}
    precision, recall = precision_recall(found, true)
    check("parties", precision=precision, recall=recall)


def test_extraction(build):
    cases = list(pages())
    built = build(
        titled(name, id=name, url=f"https://{name}.example/page", html=html)
        for name, html, _ in cases
    )
    check("extraction", f1=mean(f1(built[name]["text"] or "", text) for name, _, text in cases))


def test_jobs():
    agreed = defaultdict(list)
    for company, place, workplace, least, *text in rows("jobs"):
        job = read_job(" | ".join(text).replace("¶", "\n\n"))
        pay = f"{job.salary.min} {job.salary.currency}" if job.salary else ""
        agreed["company"].append(job.company == company)
        agreed["place"].append("".join(job.locations[:1]) == place)
        agreed["workplace"].append((job.remote or "") == workplace)
        agreed["salary"].append(pay == least)
    check("jobs", **{measure: mean(verdicts) for measure, verdicts in agreed.items()})


def test_switches():
    reader, found, true = SwitchReader(load_topics(None)), set(), set()
    for place, pairs, text in rows("switches"):
        switches = reader.read(text.replace("¶", "\n\n"), is_title=place == "title")
        found |= {(text, f"{switch.old}>{switch.new}") for switch in switches}
        true |= {(text, pair) for pair in pairs.split()}
    precision, recall = precision_recall(found, true)
    check("switches", precision=precision, recall=recall)
