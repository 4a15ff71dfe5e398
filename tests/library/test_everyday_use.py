"""The library in a notebook, and its commands in a shell."""

import json
import os
import pickle
import pydoc

import pytest

import techtrends


def test_values_from_a_data_frame_are_taken_and_none_is_a_parameter_left_out(tt):
    posts = tt.search("rust", sort="date").to_pandas()
    upcast = posts[["id", "popularity"]].iloc[0]["id"]
    assert tt.document(upcast).title == tt.document(posts["id"][0]).title == "=Rust formulas"
    assert tt.documents(source=posts["source"][:1], from_=posts["time"][0]).total == 2
    assert tt.events(source=None, event=None, limit=None) == tt.events()
    assert tt.topics(limit=None, kind=None) == tt.topics()
    with pytest.raises(techtrends.BadParameter, match="'key': it is missing"):
        tt.browsemap("posts", key=None)


def test_a_reply_can_be_pickled_and_goes_on_after_close(tt):
    first = pickle.loads(pickle.dumps(tt.documents(limit=5)))
    tt.close()
    assert len(tt.documents(cursor=first.next).results) == 4


def test_a_notebook_shows_the_first_rows_and_the_notices_as_text(tt):
    chart = tt.trends(["rust", "<b>"], interval="day", source=["hn", "nope"])
    plain, html = chart._repr_mimebundle_(include=None, exclude=None).values()
    assert "There is no source 'nope'" in plain and len(plain) < 5000
    assert html.count("<tr>") == 21
    assert "<b>" not in tt.trends("<b>")._repr_mimebundle_()["text/html"]


def test_help_names_the_method_and_explains_its_parameters(tt):
    text = pydoc.render_doc(tt.trends, renderer=pydoc.plaintext)
    assert "trends(query, *" in text and "from_: First day, in UTC." in text


def test_the_records_of_replies_are_public_types(tt):
    from techtrends import Point, Result

    assert type(tt.search("rust").results[0]) is Result
    assert type(tt.trends("rust").series[0].points[0]) is Point
    assert {"open", "EventRow", "SearchRequest", "NotFound"} <= set(dir(techtrends))


def test_only_a_data_folder_that_may_be_used_is_opened(tmp_path, folder, monkeypatch):
    project = tmp_path / "project"
    project.mkdir()
    (project / "notes.ipynb").touch()
    with pytest.raises(techtrends.NotFound, match="no data folder"):
        techtrends.open(project).search("rust")
    assert os.listdir(project) == ["notes.ipynb"]
    # Root may write anywhere, whatever the mode.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(techtrends.Unavailable, match="Run as its owner"):
        techtrends.open(folder)


@pytest.mark.parametrize("path", ["/documents/abc", "/documents/-1", "/stories/abc"])
def test_a_path_that_can_name_nothing_is_not_found(api, path):
    assert api.get(path).status_code == 404


def test_commands_read_unquoted_words_as_people_type_them(tt, cli):
    def asked(*words):
        return json.loads(cli(*words, "--json").stdout)

    for words in (["go", "vs", "rust"], ["go,", "rust"]):
        assert [each["typed"] for each in asked("interpret", *words)["queries"]] == ["go", "rust"]
    for words in ("go vs rust --interpret", "--interpret go vs rust", "--interpret true go rust"):
        series = asked("trends", *words.split())["series"]
        assert [each["query"] for each in series] == ["topic:go", "topic:rust"]
    assert asked("search", "--has-text", "rust")["total"] == 0
    assert asked("search", "--has-text", "false", "rust")["total"] == 2
    assert "'query' and 'id'" in cli("search", status=2).stderr
    assert "'ID': it is missing" in cli("story", status=2).stderr
    assert "no post" in cli("document", "hn:\udcff", status=1).stderr
