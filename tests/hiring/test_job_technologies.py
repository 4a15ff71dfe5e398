import pytest

import techtrends
from tests.hiring.threads import job, say, thread
from tests.support import publish


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("Acme | Engineer | Remote\n\nWe use Rust. Send us your GitHub.", ["rust"]),
        (
            "Acme | Engineer | Remote\n\nOur tools: Rust, GitHub, Slack.",
            ["github", "rust", "slack"],
        ),
        ("Acme | Engineer | Remote\n\nOur customers use Rust, as Dropbox does.", ["rust"]),
        ("Green Chef | Python Engineer | Remote\n\nWe deploy to Linux.", ["linux", "python"]),
        ("Swift Navigation | Python Engineer\n\nSwift is hiring in all teams.", ["python"]),
        ("Acme | Python Engineer | Phoenix, AZ | Onsite", ["python"]),
        ("Acme | Engineer | Phoenix, AZ\n\nWe use Elixir and Phoenix.", ["elixir", "phoenix"]),
    ],
)
def test_a_job_counts_for_what_it_works_with(workspace, text, topics):
    say(workspace, job(text, "2024-03"))
    publish(workspace, thread("2024-03"))
    with techtrends.open(workspace.settings.data) as tt:
        (found,) = tt.search(in_="jobs").results
        assert found.job.topics == topics
        assert tt.search("topic:github", in_="jobs").total == ("github" in topics)


def test_one_name_that_holds_two_topics_is_no_pair(workspace):
    stacks = ["Ruby on Rails", "GitHub Actions", "Django and Postgres"] * 3
    say(
        workspace,
        *(
            job(f"Firm{n} | Engineer | Remote\n\nWe use {stack}.", "2024-03")
            for n, stack in enumerate(stacks)
        ),
    )
    publish(workspace, thread("2024-03"))
    with techtrends.open(workspace.settings.data) as tt:
        assert [pair.topics for pair in tt.hiring().together] == [["django", "postgresql"]]
