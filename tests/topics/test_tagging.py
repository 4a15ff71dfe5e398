import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.topics.tagger import load_topics
from techtrends.errors import InvalidInput
from techtrends.index.interpreter import topic_pointer

SHIPPED = load_topics(None)


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("go", "A tiny message queue in Go"),
        ("go", "Why We Moved Our Billing From Python To Go"),
        ("go", "golang for the impatient"),
        ("go", "Go 1.40 Is Released"),
        ("rust", "Rust-based drivers reach the kernel"),
        ("rust", "A faster parser written in rust"),
        ("swift", "Swift On The Server"),
        ("c", "A garbage collector in 200 lines of C"),
        ("c", "Porting a C/C++ code base"),
        ("r", "Plotting maps in R"),
        ("spark", "Apache Spark tuning notes"),
        ("cpp", "C++ tips"),
        ("dotnet", "ASP.NET on a small server"),
        ("kubernetes", "Leaving k8s"),
    ],
)
def test_the_technology_is_tagged(topic, title):
    assert topic in SHIPPED.tag(title)


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("go", "A Go To Market Plan For Small Firms"),
        ("go", "Pokémon Go players crowd a park"),
        ("go", "Where Did All The Money Go?"),
        ("go", "Why prices never go down"),
        ("rust", "Jobs return to the Rust Belt"),
        ("rust", "Rust And Corrosion On Old Ships"),
        ("rust", "Why cars rust"),
        ("python", "Giant python found in a kitchen"),
        ("swift", "Taylor Swift breaks a ticket site"),
        ("swift", "Banks cut off from SWIFT"),
        ("c", "C++ tips"),
        ("c", "Objective-C is still here"),
        ("c", "A story by Arthur C. Clarke"),
        ("c", "The sea warmed by 2°C"),
        ("r", "A letter to r/python"),
        ("spark", "New Rules Spark Anger Among Drivers"),
        ("dotnet", "Net income falls"),
    ],
)
def test_other_senses_are_not(topic, title):
    assert topic not in SHIPPED.tag(title)


def test_a_page_is_judged_by_the_sentences_that_hold_the_name():
    filler = "We had to go home early, and the team would go on without us. " * 20
    assert SHIPPED.tag(filler + "Choose option (a), B, C or D.") == set()
    assert SHIPPED.tag(filler + "The new server is written in Go and is small.") == {"go"}


def test_every_shipped_name_finds_its_topic():
    assert len(SHIPPED.by_id) >= 200
    for name in SHIPPED.names:
        assert name.is_ambiguous or name.topic.id in SHIPPED.tag(f"Notes on {name.spelling}")
    assert all(SHIPPED.resolve(topic.name) == topic.id for topic in SHIPPED.by_id.values())


def test_topics_resolve_by_id_name_or_alias():
    typed = ["c++", "CPP", "C#", "Golang", "node.js", "C", "machine learning", "knitting", "", "?"]
    expected = ["cpp", "cpp", "csharp", "go", "nodejs", "c", "machine-learning", None, None, None]
    assert list(map(SHIPPED.resolve, typed)) == expected
    assert topic_pointer("GO", SHIPPED).id == "go"
    assert topic_pointer("golang", SHIPPED) is None


@given(st.lists(st.sampled_from(["Go", "C", "r", "İ", "ß", " ", "/", ". ", "\n"]) | st.text()))
def test_any_text_gives_known_topics(pieces):
    text = "".join(pieces)
    assert SHIPPED.tag(text) | SHIPPED.tag(text * 40) <= SHIPPED.by_id.keys()


PLANETS = """
["Planet Mercury"]
Name = "Mercury"
ambiguous = "Mercury"
aliases = ["BepiColombo", ""]
cues = ["orbit"]
against = ["Freddie"]
except = ["mercury poisoning"]
sites = ["https://www.planets.example/"]
"""


def test_an_operators_list_replaces_the_shipped_one(tmp_path):
    path = tmp_path / "topics.toml"
    path.write_text(PLANETS, encoding="utf-8-sig", newline="\r\n")
    topics = load_topics(path)
    for title in ("New maps of Mercury show ice", "Mercury's Orbit Explained", "bepicolombo lands"):
        assert topics.tag(title) == {"planet-mercury"}
    assert topics.tag("Mercury Rising", "news.planets.example") == {"planet-mercury"}
    for title in (
        "Mercury Rising",
        "Too much mercury in fish",
        "A film about Freddie Mercury opens",
        "Cases of Mercury poisoning in orbit",
        "Learning golang",
    ):
        assert topics.tag(title) == set()
    path.write_text(PLANETS.replace("orbit", "crater"), encoding="utf-8")
    assert len({SHIPPED.digest, topics.digest, load_topics(path).digest}) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b"", "holds no topic"),
        (b"[a", "not valid TOML"),
        ("[é]".encode("utf-16"), "not UTF-8"),
        (b"[a]\nalias = ['b']", "unknown key 'alias'"),
        (b"[a]\naliases = 'b, c'", "list of quoted texts"),
        (b"[a]\naliases = ['?']", "no letter or digit"),
        (b"[node.js]", "needs quotes"),
        (b"[a]\n[A]", "used twice"),
        (b"[[topic]]\nname = 'a'", "single brackets"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "topics.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        load_topics(path)
