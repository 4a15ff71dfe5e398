"""What the rising terms of comments are compared with."""

import pytest

from techtrends.library import TechTrends
from tests.hiring.threads import job, say, thread
from tests.support import post, publish


def test_old_hiring_threads_are_no_baseline_for_what_people_say(workspace):
    say(workspace, *(job("Acme | Engineer", "2024-01") for _ in range(60)))
    say(workspace, *(job("I like Quokka.", "2024-03", parent=n) for n in range(1, 61)))
    publish(workspace, thread("2024-01"))
    found = TechTrends(workspace).topics(in_="comments", from_="2024-03-01", to="2024-03-31")
    assert (found.total, found.results, found.baseline) == (60, [], None)
    assert "no comparable ones" in found.note


@pytest.mark.parametrize(("earlier", "terms"), [(5, ["Quokka"]), (200, [])])
def test_a_term_whose_share_fell_has_not_risen(workspace, earlier, terms):
    say(workspace, *(job("We like Quokka.", "2024-02", parent=1) for _ in range(earlier)))
    say(workspace, *(job("We like Quokka.", "2024-03", parent=n) for n in range(2, 62)))
    for month, first in (("2024-02", 100), ("2024-03", 400)):
        say(workspace, *(job("We like it.", month, parent=first + n) for n in range(200)))
    publish(workspace, post("Queues", id=1))
    found = TechTrends(workspace).topics(in_="comments", from_="2024-03-01", to="2024-03-31")
    assert [each.term for each in found.results] == terms
