import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.switches.flows import direction
from techtrends.analysis.switches.grammar import VERBS
from techtrends.analysis.switches.reader import SwitchReader
from techtrends.analysis.topics.tagger import load_topics, topics_in

TOPICS = load_topics(None)
READER = SwitchReader(TOPICS)
WORDS = ["I", "we", "from", "to", "for", "and", "Go", "rust", "C++", "Vim", "Emacs", "naïve", "İ"]
MARKS = [",", ".", "(", ")", '"', "\n", ">", "?", "'s", "->", "\ud800"]


def pairs(text, reader=READER):
    return [(switch.old, switch.new) for switch in reader.read(text)]


@given(st.lists(st.sampled_from([*WORDS, *MARKS, *VERBS]) | st.text(max_size=3)), st.booleans())
def test_any_text_around_a_switch_leaves_its_places_right(words, is_title):
    noise = " ".join(words)
    text = f"{noise}\n\nWe moved from Perl to Zig.\n\n{noise}"
    switches = READER.read(text, is_title)
    assert is_title or "```" in noise or ("perl", "zig") in [switch[:2] for switch in switches]
    for old, new, start, end, old_start, old_end, new_start, new_end, _ in switches:
        assert start <= min(old_start, new_start) < max(old_end, new_end) <= end <= len(text)
        assert TOPICS.resolve(text[old_start:old_end]) == old != new
        assert TOPICS.resolve(text[new_start:new_end]) == new


@given(st.lists(st.sampled_from([*WORDS, *MARKS, "Go's", "2"]), max_size=8), st.booleans())
def test_a_sentence_that_is_outlined_may_end_in_anything(words, is_title):
    for ending in (" ".join(words), "".join(words), "Rust's"):
        switches = READER.read(f"We moved from Perl to Zig ; {ending}", is_title)
        assert all(switch.old != switch.new for switch in switches)


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("We phased out Jenkins in favor of GitHub Actions.", ("jenkins", "github-actions")),
        ("We ripped out Kafka and replaced it with Postgres.", ("kafka", "postgresql")),
        ("We use Postgres now instead of MySQL.", ("mysql", "postgresql")),
        ("I switched to using Codex over Cursor.", ("cursor", "codex")),
        ("I have been a Kagi user for years, having left Bing.", ("bing", "kagi")),
        ("I was a fan of Zig, but I gave up and use Rust.", ("zig", "rust")),
        ("I switched to Caddy. Nginx's errors wore me down.", ("nginx", "caddy")),
        ("We migrated 12,000 tests from Jest to Vitest.", ("jest", "vitest")),
        ("We ditched Python for Google's Go.", ("python", "go")),
        (
            "We had Puppet for ages. It grew slow. In the end we moved to Ansible.",
            ("puppet", "ansible"),
        ),
        ("I quit Trello in May, and started using Linear.", ("trello", "linear")),
        ("We're porting the compiler from OCaml to Zig.", ("ocaml", "zig")),
        ("Moving from Maven to Gradle was a relief.", ("maven", "gradle")),
        ("Moving from Maven to Gradle was proposed twice.", None),
        ("I like Emacs. My brother moved to Zed.", None),
        ("I wanted to try Zig. I switched to Odin from a toy language.", None),
        ("I left Chrome open, and I use Firefox.", None),
        ("We use Postgres instead of MySQL.", None),
        ("The article says they moved from MySQL to Postgres.", None),
        ("The author never explains why they moved from MySQL to Postgres.", None),
        ("Like the author, I moved from MySQL to Postgres.", ("mysql", "postgresql")),
        ("According to the post, they moved from MySQL to Postgres.", None),
        ("My boss wants us moved from MySQL to Postgres.", None),
        ("We are slowly moving from MySQL to Postgres next year.", None),
    ],
)
def test_a_comment_states_a_switch_or_none(text, pair):
    assert pairs(text) == ([pair] if pair else [])


@pytest.mark.parametrize(
    ("title", "is_a_switch"),
    [
        ("Acme moving from Perl to Go", True),
        ("Halving our bill by moving from Perl to Go", True),
        ("Porting 9k lines of Perl to Go", True),
        ("Migrating a large Perl codebase to Go", True),
        ("Migrating from Perl to Go with Two Engineers", True),
        ("Moving from Perl to Go for the impatient", False),
        ("Acme considers moving from Perl to Go", False),
        ("Why moving from Perl to Go is hard", False),
    ],
)
def test_a_headline_needs_no_tense(title, is_a_switch):
    assert [switch[:2] for switch in READER.read(title, True)] == [("perl", "go")] * is_a_switch


def test_two_sentences_that_say_it_together_are_both_quoted():
    text = "Hello. I used Vim for years. Then I switched to Emacs. Bye."
    (switch,) = READER.read(text)
    assert text[switch.start : switch.end] == "I used Vim for years. Then I switched to Emacs."
    assert not switch.is_plain


def test_a_quotation_ends_where_a_paragraph_break_was_lost():
    assert pairs("> I moved from Vim to Emacs.I moved from Emacs to Zed.") == [("emacs", "zed")]


def test_an_operators_kinds_and_nicknames_say_who_can_replace_whom():
    listed = """
        tea = { kinds = ["drink"] }
        coffee = { kinds = ["drink"], nicknames = ["Java"] }
        espresso = { kinds = ["drink"], built_on = ["coffee"] }
        bread = { kinds = ["food"] }
        "抹茶" = { kinds = ["drink"] }
    """
    reader = SwitchReader(topics_in(listed))
    assert pairs("I went from tea to java.", reader) == [("tea", "coffee")]
    assert pairs("I went from tea to 抹茶.", reader) == [("tea", "抹茶")]
    assert pairs("I went from coffee to espresso. I went from bread to Java.", reader) == []


def test_every_shipped_topic_is_built_on_known_ones_and_has_a_kind_for_its_nicknames():
    for topic in TOPICS.by_id.values():
        assert {*topic.built_on, *topic.twins} <= TOPICS.by_id.keys()
        assert topic.kinds or not topic.nicknames


@pytest.mark.parametrize(
    ("forward", "reverse", "verdict", "p_value"),
    [
        (0, 0, "unclear", 1),
        (5, 0, "unclear", 1 / 16),
        (6, 0, "forward", 1 / 32),
        (1, 9, "reverse", 22 / 1024),
        (50, 50, "unclear", 1),
    ],
)
def test_a_direction_needs_enough_voices(forward, reverse, verdict, p_value):
    assert direction(forward, reverse) == (verdict, pytest.approx(p_value))
