"""A slip in the operator's topics file costs nothing."""

import subprocess
import sys

import pytest

from techtrends.analysis.topics.topic_list import LAST_GOOD_TOPICS, TopicList
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.support import post, publish

BEES = b'[bees]\naliases = ["apiary"]\n\n'
SLIPS = [
    (None, "Cannot read"),
    (b"", "holds no topic"),
    (BEES + b'[wasps]\naliases = ["hor', "line 5"),
    (BEES + b"[wasps\nname = 'Wasp'", "line 4"),
    (BEES + b"[wasps]\nname = 'Wasp'\nAlias = ['hornet']", "line 6"),
    (BEES + b"[wasps]\r\naliases = 'a, b'", "line 5"),
    (BEES + b"[Bees]", "line 4"),
    (BEES + b"[wasp.js]", "line 4"),
    (BEES + "[guêpe]".encode("latin-1"), "line 4"),
]


def write(file, content):
    file.unlink() if content is None else file.write_bytes(content)


@pytest.mark.parametrize(("content", "place"), SLIPS)
def test_the_last_good_list_serves_also_after_a_restart(tmp_path, content, place):
    file = tmp_path / "mine.toml"
    file.write_bytes(BEES)
    running = TopicList(file, tmp_path)
    assert running.problem() is None
    write(file, content)
    for topic_list in (running, TopicList(file, tmp_path)):
        assert list(topic_list.topics().by_id) == ["bees"]
        assert place in topic_list.problem()
        assert "last good" in topic_list.problem()
        assert str(tmp_path) not in topic_list.problem()
    file.write_bytes(b"[wasps]")
    assert (list(running.topics().by_id), running.problem()) == (["wasps"], None)


def test_without_a_good_list_the_shipped_one_serves(tmp_path):
    topic_list = TopicList(tmp_path / "missing.toml", tmp_path)
    assert topic_list.topics().resolve("golang") == "go"
    assert "shipped" in topic_list.problem()


def test_a_copy_that_cannot_be_written_is_kept_in_memory(tmp_path):
    (tmp_path / LAST_GOOD_TOPICS).mkdir()
    file = tmp_path / "mine.toml"
    file.write_bytes(BEES)
    topic_list = TopicList(file, tmp_path)
    assert topic_list.problem() is None
    file.unlink()
    assert list(topic_list.topics().by_id) == ["bees"]


@pytest.fixture
def mine(data, workspace, cli):
    publish(workspace, post("Keeping bees"), post("An apiary in winter"), post("Wasps at work"))
    (data / "techtrends.toml").write_text('[topics]\nfile = "mine.toml"')
    (data / "mine.toml").write_bytes(BEES)
    cli("update")
    return data / "mine.toml"


def test_builds_and_replies_go_on_with_a_broken_file(data, mine, cli):
    mine.write_bytes(BEES + b"[wasps")
    cli("update")
    cli("build")
    client = create_app(Workspace.open(data)).test_client()
    assert client.get("/search?query=topic:bees").json["total"] == 2
    for path in ("/search?query=bees", "/topics", "/topics/list", "/suggest?query=be"):
        reply = client.get(path)
        assert reply.status_code == 200
        assert "mine.toml" not in reply.text


def test_a_topic_that_is_not_indexed_yet_says_so(data, mine, cli):
    def search():
        return create_app(Workspace.open(data)).test_client().get("/search?query=topic:wasps")

    mine.write_bytes(BEES + b"[wasps]")
    assert "next update" in search().text
    cli("update")
    assert search().json["total"] == 1
    assert "next update" not in search().text


def test_terms_need_neither_nltk_nor_scipy_stats():
    """They take a second to import, and importing them in a request races between threads."""
    script = """if True:
        import sys
        import techtrends.answers.topics, techtrends.index.hints
        from tests.topics.corpus import corpus_of, stream
        from techtrends.analysis.terms import correction, lexicon, popular, report, rising
        sys.modules["nltk"] = None
        corpus = corpus_of(stream(range(60), 9) + stream(range(53, 60), 3, "Kubernetes Gateway"))
        week = report.Window(53 * 86400, 60 * 86400)
        found = rising.rising_terms(corpus, week, limit=1, min_links=4, false_discovery_rate=0.1)
        assert found.terms and popular.popular_terms(corpus, week, limit=1).terms
        uses = corpus.vocabulary.lengths
        known = lexicon.Lexicon(corpus.vocabulary, uses, None)
        assert correction.correct("kubrenetis", known) == "kubernetes"
        assert "scipy.stats" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], check=True)
