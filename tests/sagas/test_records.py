from techtrends.analysis.sagas.records import with_records
from techtrends.analysis.sagas.uses import Headline, Uses
from techtrends.times import DAY
from tests.sagas.support import dated, everyday
from tests.support import publish


def uses_of(*stories):
    """Each story as its day and its number of posts. Their ids count from 0."""
    return Uses(
        [
            Headline(day * DAY, story, "Outage", None)
            for story, (day, posts) in enumerate(stories)
            for _ in range(posts)
        ]
    )


def test_a_big_story_and_its_follow_up_are_a_saga_but_two_small_ones_are_not():
    uses = uses_of((0, 5), (1, 2), (1, 2), (2, 1), (3, 20))
    assert with_records(uses, [], [[0, 1], [2, 3], [4, 99]]) == [{0, 1}]


def test_a_turn_after_a_long_pause_stays_out():
    assert with_records(uses_of((0, 5), (4, 2), (40, 5)), [], [[0, 1, 2]]) == [{0, 1}]


def test_a_record_joins_the_saga_that_has_half_of_its_posts():
    uses = uses_of((0, 1), (0, 3), (1, 1), (1, 1), (2, 3))
    assert with_records(uses, [{0, 1}], [[1, 2], [0, 3, 4]]) == [{0, 1, 2}]


def test_an_outage_and_its_post_mortem_are_a_saga(workspace, client):
    turns = [
        (40, "Cloudflare is down, and takes many sites with it"),
        (41, "Cloudflare outage was caused by a bad configuration file"),
    ]
    posts = [dated(title, day, hours) for day, title in turns for hours in range(3)]
    publish(workspace, *everyday(), *posts)
    stories = client.get("/sagas/1").json["stories"]
    assert [(story["title"], story["size"]) for story in stories] == [(t, 3) for _, t in turns]
