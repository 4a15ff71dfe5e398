import pytest

RUST = {"queries": ["rust"]}


@pytest.mark.parametrize(
    ("guessed", "meant"),
    [
        ({"queries": "rust"}, RUST),
        ({"queries": '["rust", "zig"]'}, {"queries": ["rust", "zig"]}),
        ({"queries": "[rust]"}, {"queries": ["[rust]"]}),
        ({"queries": ["«rust»"], "source": '["hackernews"]'}, RUST | {"source": ["hackernews"]}),
        (RUST | {"from": "", "source": [], "match": "", "to": None}, RUST),
        (RUST | {"from": 2020, "to": "2021"}, RUST | {"from": "2020-01-01", "to": "2021-12-31"}),
        (
            RUST | {"from_": "2020-02", "to": "2020-02", "in_": "all"},
            RUST | {"from": "2020-02-01", "to": "2020-02-29", "in": "all"},
        ),
    ],
)
def test_a_guess_with_one_meaning_is_taken(agent, guessed, meant):
    def call(arguments):
        result = agent.portal.call(agent.client.call_tool, "trends", arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    assert call(guessed) == call(meant)


def test_two_spellings_of_an_argument_must_agree(agent):
    arguments = RUST | {"from": "2020", "from_": "2021"}
    result = agent.portal.call(agent.client.call_tool, "trends", arguments)
    assert result.is_error and "not both" in result.content[0].text


def test_zero_and_false_are_not_left_out(agent):
    assert "'limit'" in agent.error("search", query="rust", limit=0)
    assert "examples" not in agent("switches", examples=0)["results"][0]


@pytest.mark.parametrize("typed", ["rust vs zig", "rust, zig"])
def test_a_comparison_in_one_query_is_pointed_out(agent, typed):
    assert "an item of `queries`" in agent("trends", queries=typed)["caveats"][0]
    split = agent("trends", queries=typed, interpret=True)
    assert len(split["series"]) == 2 and "`queries`" not in str(split["caveats"])


@pytest.mark.parametrize("guess", [38309611, "https://news.ycombinator.com/item?id=1"])
def test_a_thread_that_is_not_found_says_which_ids_there_are(agent, guess):
    assert "Give a result's `post`" in agent.error("thread", id=guess)


def test_a_field_given_as_an_argument_is_sent_to_the_query(agent):
    assert "in the query, as in remote:" in agent.error("jobs", remote=True)
