import json

import pytest

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import changes, corrections, enrichment
from tests.support import post, store


@pytest.fixture
def labelled(workspace):
    """Stores titles as posts 1, 2, ... and labels them."""

    def add(*titles):
        store(workspace, *[post(title, id=f"n{n}") for n, title in enumerate(titles, 1)])
        run_stages(Run(workspace, full=True), "enrich")

    return add


def labels(workspace, post_id):
    """After a full build of the labels, which corrections must outlast."""
    run_stages(Run(workspace, full=True), "enrich")
    with workspace.db.read() as connection:
        found = enrichment.labels_of(connection, [post_id]).get(post_id)
    if not found:
        return set(), set()
    return {(e.name, e.company) for e in found.events}, {c.id for c in found.companies}


def stored(db):
    with db.read() as connection:
        return corrections.every(connection)


def test_options_override_the_model_until_they_are_withdrawn(cli, workspace, db, labelled):
    labelled("Intel lays off 300 employees")
    with db.read() as connection:
        cursor = changes.revision(connection)
    cli("label", "hackernews:n1", "--not-event", "Layoffs", "--event", "loss=facebook")
    with db.read() as connection:
        assert changes.changed_since(connection, cursor) == [1]
    cli("label", 1, "--not-company", "Intel")
    assert labels(workspace, 1) == ({("loss", "meta")}, {"meta"})
    cli("label", 1, "--reset")
    assert labels(workspace, 1) == ({("layoffs", "intel")}, {"intel"})


def test_a_firm_outside_the_base_is_kept_as_written(cli, labelled):
    labelled("A sad day")
    (shown,) = json.loads(cli("label", 1, "--event", "shutdown=Zorblat", "--json").stdout)
    assert (shown["name"], shown["about"], shown["confidence"]) == ("shutdown", "Zorblat", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, "--event", "loss", "--event", "party"), "Unknown event 'party'"),
        ((1, "--event", "loss", "--not-event", "loss"), "disagree about loss"),
        ((1, "--event", "loss="), "name a company"),
        ((1, "--not-event", "loss=Intel"), "as a whole"),
        ((1, "--company", "Zorblat"), "not in the base"),
        ((99, "--event", "loss"), "no post with the id 99"),
        (("9" * 30, "--event", "loss"), "SOURCE:ID"),
    ],
)
def test_a_bad_correction_is_explained_and_stores_nothing(cli, db, labelled, arguments, message):
    labelled("Intel lays off 300 employees")
    assert message in cli("label", *arguments, status=1).output
    assert stored(db) == []


def test_questions_come_least_certain_first_and_are_asked_once(cli, db, labelled):
    labelled(
        "Intel lays off 300 employees", "Nokia trims division \x1b[2J", "Apple closes 3 stores"
    )
    cases = json.loads(cli("label", "--json").stdout)
    doubt = [abs(case["confidence"] - 0.5) for case in cases]
    assert doubt == sorted(doubt)
    assert {case["kind"] for case in cases} == {"event", "company"}

    assert "\x1b" not in cli("label", input="n\ns\ny\n").output
    said = {correction[:4] for correction in stored(db)}
    keys = [(case["post_id"], case["kind"], case["name"]) for case in cases]
    assert said == {(*keys[0], False), (*keys[2], True)}
    assert json.loads(cli("label", "--json").stdout) == [cases[1], *cases[3:]]


def test_an_answer_can_name_another_company(cli, workspace, labelled):
    labelled("Intel lays off 300 employees")
    cli("label", "--only", "event", input="c\nNokia\n")
    assert labels(workspace, 1)[0] == {("layoffs", "nokia")}
    asked = cli("label", "--only", "company", input="c\nZorblat\nAMD\n")
    assert "not in the base" in asked.output
    assert labels(workspace, 1)[1] == {"nokia", "amd"}


def test_training_carries_corrections_to_similar_posts_only(cli, workspace, labelled):
    labelled(
        "Nokia shuts down sauna in Espoo",
        "Intel shuts down sauna after complaints",
        "Sony shuts down sauna in Tokyo",
        "Dell shuts down sauna in Austin",
        "Intel shuts down factory in Ohio",
    )
    assert labels(workspace, 4)[0] == {("shutdown", "dell")}
    for post_id in (1, 2, 3):
        cli("label", post_id, "--not-event", "shutdown")
    assert "3 corrections" in cli("train").stdout
    assert labels(workspace, 4)[0] == set()
    assert labels(workspace, 5)[0] == {("shutdown", "intel")}
    cli("train", "--reset")
    assert labels(workspace, 4)[0] == {("shutdown", "dell")}


def test_training_learns_a_company_from_its_corrections(cli, workspace, labelled):
    labelled(*[f"Nokia {word} opens" for word in ("Arena", "Arena hotel", "Arena cafe")], "Sony")
    assert labels(workspace, 3)[1] == {"nokia"}
    for post_id in (1, 2):
        cli("label", post_id, "--not-company", "nokia")
    cli("train")
    assert labels(workspace, 3)[1] == set()
    assert labels(workspace, 4)[1] == {"sony"}


def test_training_without_corrections_keeps_the_shipped_weights(cli, db):
    assert "no corrections" in cli("train").output
    with db.read() as connection:
        assert corrections.trained_weights(connection) is None
