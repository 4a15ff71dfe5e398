"""These use the real model, from the hub."""

import json
import shutil
import sys

import pytest

from techtrends.pipeline import embeddings as stage
from techtrends.pipeline.embeddings import locate
from techtrends.settings.core import Embeddings
from techtrends.store import embeddings
from tests.support import post, store

TITLES = ["Automobile maintenance at home", "Sourdough for beginners", "A history of the violin"]


@pytest.fixture(scope="module")
def model():
    try:
        return locate(Embeddings().model)
    except Exception as error:
        pytest.skip(f"the embedding model can't be downloaded: {error}")


@pytest.fixture(autouse=True)
def budget(model, data, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "60")


def titles(cli, *arguments):
    return [r["title"] for r in json.loads(cli("search", *arguments, "--json").stdout)["results"]]


def test_meaning_finds_a_post_that_shares_no_word(workspace, cli):
    store(workspace, *map(post, TITLES))
    cli("build")
    assert titles(cli, "car repair") == TITLES[:1]
    assert titles(cli, "car repair -home") == titles(cli, "xqzzv") == []


def test_posts_without_embeddings_are_ranked_by_meaning_too(workspace, cli, monkeypatch):
    store(workspace, *map(post, TITLES))
    cli("build")
    store(workspace, post("Python eats a deer"), post("Python's type hints in a large codebase"))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0")
    cli("update")
    assert titles(cli, "python snake")[0] == "Python eats a deer"
    assert titles(cli, "python programming")[0].startswith("Python's type hints")
    assert titles(cli, "zzzzqq") == []


def test_each_post_is_embedded_once_until_its_text_changes(workspace, db, cli):
    store(workspace, post("Gardening", id=1), *map(post, TITLES[1:]))
    cli("build")
    store(workspace, post(TITLES[0], id=1))
    cli("update")
    cli("build")
    with db.read() as connection:
        assert (embeddings.count(connection), embeddings.cursor(connection)) == (3, 4)
    assert titles(cli, "car repair") == TITLES[:1]


def test_a_short_budget_goes_to_the_newest(workspace, db, cli, monkeypatch):
    store(workspace, *(post(f"Post of {year}", f"{year}-01-01") for year in (2020, 2024, 2022)))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0.0001")
    cli("build")
    with db.read() as connection:
        assert embeddings.missing(connection, 9) == [3, 1]


def test_a_post_without_an_embedding_is_not_penalised(workspace, cli, monkeypatch):
    others = ["Violin lessons and many other hobbies", "A shop that sells a violin case cheaply"]
    store(workspace, *map(post, TITLES[:2] + others))
    cli("build")
    store(workspace, post("Violin"))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0")
    cli("update")
    assert titles(cli, "violin")[0] == "Violin"


def test_a_local_folder_works_and_a_broken_one_is_reported(
    model, workspace, cli, tmp_path, monkeypatch
):
    folder = tmp_path / "model"
    folder.mkdir()
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__MODEL", str(folder))
    store(workspace, *map(post, TITLES))
    cli("build")
    assert titles(cli, "violin") == TITLES[2:]
    report = json.loads(cli("status", "--json", status=1).stdout)
    assert "can't be loaded" in report["embeddings"]["problem"]

    shutil.copytree(model, folder, dirs_exist_ok=True)
    cli("update")
    assert titles(cli, "car repair") == TITLES[:1]
    assert json.loads(cli("status", "--json").stdout)["embeddings"]["problem"] is None


def stored_embeddings(db):
    with db.read() as connection:
        return embeddings.count(connection), embeddings.cursor(connection)


def problem(db):
    with db.read() as connection:
        return stage.problem(connection)


def test_a_typo_in_the_model_loses_nothing(workspace, db, cli, data, monkeypatch):
    store(workspace, *map(post, TITLES[1:]))
    cli("build")
    store(workspace, post(TITLES[0]))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__MODEL", str(data / "no/such/model"))
    cli("update")
    assert stored_embeddings(db) == (3, 3) and titles(cli, "car repair") == TITLES[:1]
    assert "earlier one stays" in problem(db) and str(data) not in problem(db)

    monkeypatch.delenv("TECHTRENDS_EMBEDDINGS__MODEL")
    cli("update")
    assert stored_embeddings(db) == (3, 3) and problem(db) is None


def test_only_a_different_model_replaces_the_embeddings(
    model, workspace, db, cli, tmp_path, monkeypatch
):
    store(workspace, *map(post, TITLES))
    cli("build")
    for name, padding, cursor in (("copy", "", 3), ("other", " ", 6)):
        folder = shutil.copytree(model, tmp_path / name)
        with (folder / "tokenizer.json").open("a") as file:
            file.write(padding)
        monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__MODEL", str(folder))
        cli("update")
        assert stored_embeddings(db) == (3, cursor) and titles(cli, "car repair") == TITLES[:1]


def test_without_onnxruntime_all_else_works(workspace, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    store(workspace, *map(post, TITLES))
    assert "Embeddings are off" in cli("build").output
    assert titles(cli, "violin") == TITLES[2:]
    cli("status")


def test_an_update_leaves_a_long_backlog_to_embed(workspace, db, cli, monkeypatch):
    monkeypatch.setattr("techtrends.pipeline.embeddings._SHORT_BACKLOG", 1)
    store(workspace, *(post(title, "2020-01-01") for title in TITLES))
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "0")
    cli("build")
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "60")
    store(workspace, post("News", "2024-01-01"))
    cli("update")
    with db.read() as connection:
        assert sorted(embeddings.missing(connection, 9)) == [1, 2, 3]
    monkeypatch.setattr("os.nice", lambda _: 0)
    cli("embed")
    with db.read() as connection:
        assert embeddings.missing(connection, 9) == []
