import pytest

from techtrends.model import Absence
from techtrends.operate import removing
from techtrends.store import comments, posts
from techtrends.store.comments import indexing
from techtrends.workspace import Workspace
from tests.operations.folders import post_count
from tests.store.support import comment, live, save, stored
from tests.support import post, store

SECRET = "My landlord Quentin Zyxwell lives at 14 Quokka Lane"
POSTS = [post("Ann's", id=1, author="ann"), post("Bob's", id=2, author="Bob")]
COMMENTS = [comment(3, 2, SECRET, "Bob"), comment(4, 3), comment(5, 1, author="bob")]


@pytest.fixture
def db(workspace):
    store(workspace, *POSTS)
    save(workspace.db, *COMMENTS)
    return workspace.db


def test_a_removed_comment_leaves_the_files_and_stays_away_until_it_is_lifted(db, data, cli):
    def is_on_disk():
        (packed,) = comments.pack(COMMENTS[:1])
        return any(packed.text in path.read_bytes() for path in data.glob("techtrends.db*"))

    assert is_on_disk()
    assert "Erased 1 comment." in cli("remove", "hn:3").output
    assert not is_on_disk()
    assert save(db, *COMMENTS).removed == 1
    assert live(db) == {"4", "5"} and stored(db)["4"].thread == "2"
    with db.read() as connection:
        assert indexing.changes(connection, 0)[:, [0, 2]].tolist() == [[1, 1]]
    assert "hackernews:3\tremoved" in cli("remove", "--list").output
    assert "bring 1 comment back" in cli("remove", "--undo", "hackernews:3").output
    save(db, *COMMENTS, fill_only=True)
    assert stored(db)["3"].text == SECRET


def test_a_comment_can_be_removed_before_it_arrives(db, cli):
    assert "No stored post or comment matched" in cli("remove", "hackernews:9").output
    save(db, comment(9, 4), comment(10, 9))
    assert "9" not in live(db) and stored(db)["10"].thread == "2"


def test_a_removed_post_leaves_the_comments_under_it_and_one_with_its_id(db, cli):
    save(db, comment(2, 1, thread="1"))
    assert "Erased 1 post." in cli("remove", "hackernews:2").output
    save(db, comment(2, 1, thread="1"))
    assert live(db) == {"2", "3", "4", "5"}


def test_an_author_is_erased_now_and_later_in_one_source(workspace, db, data, cli):
    store(workspace, post("Dead", id=6, author="bob"))
    with db.write() as connection:
        posts.withdraw(connection, [Absence("hackernews", "6", False)])
    assert "2 posts and 2 comments" in cli("remove", "--author", "hackernews:BOB").output
    store(workspace, *POSTS, post("New", id=7, author="bob"), post("Bob's", id=2))
    save(db, *COMMENTS, comment(8, author="bob"), comment(9, author="bob", source="reddit"))
    save(db, comment(5, author=None))
    assert (post_count(data), live(db)) == (1, {"4", "9"})
    assert cli("remove", "--list").stdout == "--author hackernews:bob\n"
    assert "lift --author" in cli("remove", "--undo", "hackernews:2", status=1).output

    cli("remove", "--undo", "--author", "hackernews:bob")
    store(workspace, *POSTS)
    save(db, *COMMENTS, fill_only=True)
    assert (post_count(data), live(db)) == (2, {"3", "4", "5", "9"})


def test_what_an_author_writes_while_the_operator_decides_goes_too(workspace, db):
    save(db, comment(6, author="bob", state="hidden"))
    planned = removing.plan(workspace, [], [], ["hackernews:bob"])
    save(db, comment(6, author="bob"), comment(7, author="bob"))
    assert (planned.counts, removing.erase(workspace, planned)) == ((1, 2), (1, 4))


def test_many_comments_need_a_yes(db, cli):
    save(db, *(comment(n, author="eve") for n in range(10, 31)))
    assert "erase 21 comments" in cli("remove", "--author", "hn:eve", status=1).output
    assert len(live(db)) == 24
    cli("remove", "--author", "hn:eve", "--yes")
    assert len(live(db)) == 3


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["--author", "bob"], "no SOURCE:NAME"),
        (["--author", "hackernews: "], "no SOURCE:NAME"),
        (["--author", "hakernews:bob"], "no source 'hakernews'"),
        (["--undo", "--author", "hackernews:bob"], "not a removed author"),
    ],
)
def test_a_mistyped_author_changes_nothing(db, cli, arguments, complaint):
    assert complaint in cli("remove", *arguments, status=1).output
    assert len(live(db)) == 3


@pytest.mark.parametrize(
    "is_lost, options, left",
    [(False, [], {"7"}), (True, [], set("679")), (False, ["--undo-removals"], set("3457"))],
)
def test_a_restore_repeats_removals_and_deletions(db, data, tmp_path, run, is_lost, options, left):
    save(db, comment(6), comment(7), comment(9))
    run("backup", tmp_path / "saved.tar.gz")
    save(db, comment(6, state="deleted"), comment(9, state="hidden"))
    run("remove", "hackernews:4", "--author", "hackernews:bob")
    db.close()
    if is_lost:
        (data / "techtrends.db").unlink()
    run("restore", "--force", tmp_path / "saved.tar.gz", *options)
    restored = Workspace.open().db
    assert live(restored) == left
    assert save(restored, comment(8, author="bob")).new == bool(options)


def test_the_last_backup_before_many_comments_were_removed_is_kept(db, tmp_path, run):
    save(db, *(comment(n, author="eve") for n in range(10, 40)))
    run("backup", tmp_path / "saved.tar.gz")
    run("remove", "--author", "hackernews:eve", "--yes")
    save(db, *map(comment, range(100, 200)))
    assert "holds 30 comments" in run("backup", tmp_path / "saved.tar.gz", status=1)
