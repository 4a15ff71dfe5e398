import pytest

from tests.store.support import comment, save
from tests.support import post, publish

THREAD = "/documents/hackernews:1/comments"


def one_post(workspace):
    publish(workspace, post("A post", id=1, comments=99))


@pytest.fixture(autouse=True)
def _post(start_from):
    start_from(one_post)


def outline(reply):
    return [(int(each["source_id"]), each["depth"]) for each in reply["results"]]


def test_each_comment_stands_before_its_replies_and_after_older_siblings(db, client):
    assert client.get(THREAD).json == {"total": 0, "results": [], "next": None}
    save(db, comment(6, 2), comment(5, 4), comment(3), comment(4, 2), comment(2), comment(7, 99))
    reply = client.get(THREAD).json
    assert outline(reply) == [(2, 0), (4, 1), (5, 2), (6, 1), (3, 0)]
    assert reply["results"][1] == {
        "kind": "comment",
        "source": "hackernews",
        "source_id": "4",
        "author": "ann",
        "time": "2024-03-15T10:53:24Z",
        "discussion": "https://news.ycombinator.com/item?id=4",
        "parent": "2",
        "depth": 1,
        "text": "Words",
    }
    details = client.get("/documents/1").json
    assert (details["stored_comments"], details["comments"]) == (5, 99)


def test_a_gone_comment_is_shown_only_to_hold_live_replies(db, client):
    gone = [comment(n, parent, state="hidden") for n, parent in [(2, 1), (3, 2), (4, 2), (7, 1)]]
    save(db, *gone, comment(5, 4), comment(6, 5, state="deleted"), comment(8, 7, state="deleted"))
    reply = client.get(THREAD).json
    assert (outline(reply), reply["total"]) == ([(2, 0), (4, 1), (5, 2)], 3)
    assert [each["text"] for each in reply["results"]] == [None, None, "Words"]


def test_orphans_and_cycles_of_a_named_thread_are_listed_once(db, client):
    save(db, *(comment(n, parent, thread="1") for n, parent in [(2, 3), (3, 2), (4, 77), (5, 5)]))
    assert outline(client.get(THREAD).json) == [(4, 0), (2, 0), (3, 1), (5, 0)]


def test_paging_skips_and_repeats_nothing_while_the_thread_changes(db, client):
    save(db, *map(comment, range(2, 7)))
    first = client.get(f"{THREAD}?limit=2").json
    save(db, comment(3, state="deleted"), comment(8, 2), comment(9, 2))
    second = client.get(first["next"]).json
    last = client.get(second["next"]).json
    assert [n for page in (first, second, last) for n, _ in outline(page)] == [2, 3, 4, 5, 6]
    assert last["next"] is None
    save(db, comment(5, 50))
    assert client.get(second["next"]).status_code == 410


@pytest.mark.parametrize(
    "path, status",
    [("/documents/7/comments", 404), (f"{THREAD}?limit=2001", 400), (f"{THREAD}?cursor=x", 400)],
)
def test_what_is_refused(client, path, status):
    assert client.get(path).status_code == status


def test_the_command_indents_replies_and_obeys_no_control_character(db, cli):
    save(db, comment(2), comment(3, 2, "One\n\nTwo\x1b[2J"))
    assert "\n  One\n\n  Two [2J\n" in cli("comments", "hackernews:1").output


def test_a_comments_id_or_address_leads_to_its_post(db, client):
    save(db, comment(2), comment(3, 2), comment(4, 99))
    reply = client.get("/documents/hackernews:3/comments")
    assert reply.status_code == 404 and "its post is hackernews:1" in reply.json["message"]
    assert "no post" in client.get("/documents/hackernews:4").json["message"]
    found = client.get("/search", query_string={"query": "news.ycombinator.com/item?id=3"}).json
    assert [each["title"] for each in found["results"]] == ["A post"]


def test_a_threads_times_are_times_in_pandas(db, tt):
    save(db, comment(2))
    assert tt.comments(1).to_pandas()["time"].dt.year.tolist() == [2024]


def test_a_channel_without_posts_is_said_to_have_no_comments(client):
    reply = client.get("/search?query=channel:golang&in=comments").json
    assert any("No post is of the channel 'golang'" in notice for notice in reply["notices"])
