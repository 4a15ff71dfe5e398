import gc

from techtrends.times import DAY
from techtrends.workspace import Workspace


def test_a_digest_waits_for_its_period(me):
    me.watch("quillo", every="1d")
    assert me.update(me.post("Quillo ships")) == []
    assert me.update(me.comment("Quillo works"), later=DAY - 100) == []
    assert me.tt.watch.list().results[0].gathered == 2
    assert me.update(later=DAY + 100) == [["Quillo ships", "Quillo works"]]
    assert me.update(later=2 * DAY + 100) == []
    assert me.update(me.comment("Quillo again"), later=2 * DAY + 200) == []


def test_a_story_is_led_by_its_best_post_of_the_period_and_is_in_one_digest(me):
    me.watch("quillo", every="1d")
    first = me.post("Quillo ships", votes=1)
    me.update(first)
    me.update(me.post("Quillo has shipped", url=first.url, votes=300))
    assert me.update(later=DAY + 100) == [["Quillo has shipped"]]
    assert len(me.messages[0][1].results[0].others) == 1
    assert me.update(me.post("Quillo, again", url=first.url), later=2 * DAY + 100) == []


def test_a_story_is_told_although_its_first_post_was_removed(me, cli):
    me.watch("quillo", every="1d")
    first = me.post("Quillo shisp")
    me.update(first)
    cli("remove", f"hackernews:{first.source_id}")
    me.update(me.post("Quillo ships", url=first.url))
    assert me.update(later=DAY + 100) == [["Quillo ships"]]


def test_a_comment_that_becomes_a_job_is_in_a_digest_once(me):
    me.watch("quillo", every="1d", in_=["comments", "jobs"])
    me.update(me.post("A kiln"), me.comment("Quillo | Engineer | Remote", on="7"))
    me.update(me.post("Ask HN: Who is hiring?", id=7, url=None, author="whoishiring"))
    assert me.update(later=DAY + 100) == [["Quillo | Engineer | Remote"]]
    assert me.messages[0][0].jobs


def test_a_restore_repeats_no_digest_and_loses_nothing_that_was_gathered(me, cli, data, tmp_path):
    me.watch("quillo", every="1d")
    me.update(me.post("Quillo ships"))
    cli("backup", tmp_path / "backup.tar.gz")
    told, gathered = me.comment("Quillo works"), me.comment("Quillo breaks")
    assert me.update(told, later=DAY + 100) == [["Quillo ships", "Quillo works"]]
    assert me.update(gathered, later=DAY + 200) == []
    me.workspace.close()
    gc.collect()
    cli("restore", "--force", tmp_path / "backup.tar.gz")
    me.workspace = Workspace.open(data)
    assert me.update(told, gathered, later=2 * DAY + 100) == [["Quillo breaks"]]
