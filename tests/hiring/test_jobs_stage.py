"""Which comments are jobs, and that each is read once."""

import shutil

import pytest

import techtrends
from techtrends.analysis.hiring.reader import read_job
from techtrends.index.jobs import entries
from techtrends.operate import removing
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store.comments import erasing
from techtrends.versions import VERSIONS
from tests.hiring.threads import job, say, thread, update
from tests.support import at, post, store


@pytest.fixture(autouse=True)
def snapshot(workspace):
    store(workspace, post("Something else"))
    run_stages(Run(workspace, full=True), "index")


@pytest.fixture
def read(monkeypatch):
    """The texts that the reader was given."""
    texts = []
    monkeypatch.setattr(entries, "read_job", lambda text: texts.append(text) or read_job(text))
    return texts


def listed(workspace, query=None):
    with techtrends.open(workspace.settings.data) as tt:
        found = tt.search(query, in_="jobs", match="exact")
    assert found.total == len(found.results)
    return sorted(result.job.company for result in found.results)


@pytest.mark.parametrize("posts_first", [True, False])
def test_only_top_level_comments_of_the_real_thread_are_jobs(workspace, posts_first):
    posts = [
        thread("2024-03"),
        thread("2024-03", id=2, author="copycat", comments=150),
        thread("2024-03", id=3, asks="Who wants to be hired?"),
        thread("2024-03", id=4, asks="Freelancer? Seeking freelancer?"),
        thread("2024-04", source="reddit", comments=500),
    ]
    said = [
        job("Reply | Engineer", "2024-03", parent=10),
        job("Acme | Engineer", "2024-03", id=10),
        job("Dead | Engineer", "2024-03", state="hidden"),
        job("Elsewhere | Engineer", "2024-04", source="reddit"),
        *(job("Other | Engineer", "2024-03", parent=other) for other in (2, 3, 4)),
    ]
    steps = [lambda: store(workspace, *posts), *(lambda c=c: say(workspace, c) for c in said)]
    for step in steps if posts_first else steps[::-1]:
        step()
        update(workspace)
    assert listed(workspace) == ["Acme"]


def test_the_real_thread_takes_the_place_of_a_copy_that_came_first(workspace):
    store(workspace, thread("2024-03", id=2, author="copycat", comments=150))
    say(workspace, job("Copied | Engineer", "2024-03", parent=2), job("Acme | Engineer", "2024-03"))
    update(workspace)
    assert listed(workspace) == ["Copied"]
    store(workspace, thread("2024-03"))
    update(workspace)
    assert listed(workspace) == ["Acme"]
    removing.erase(workspace, removing.plan(workspace, ["hackernews:202403", "hackernews:2"], []))
    update(workspace)
    assert listed(workspace) == []


def test_a_job_is_read_again_only_after_an_edit_or_by_a_new_reader(workspace, read, monkeypatch):
    store(workspace, thread("2024-03"))
    say(workspace, job("Acme | Engineer", "2024-03", id=10))
    update(workspace)
    say(workspace, job("Bolt | Engineer", "2024-03"))
    update(workspace)
    shutil.rmtree(workspace.snapshots / "jobs")
    update(workspace, full=True)
    assert (listed(workspace), len(read)) == (["Acme", "Bolt"], 2)

    say(workspace, job("Crane | Engineer", "2024-03", id=10, seen=at("2024-03-03")))
    update(workspace)
    assert (listed(workspace), read[2:]) == (["Bolt", "Crane"], ["Crane | Engineer"])
    monkeypatch.setitem(VERSIONS, "jobs", 1000)
    update(workspace)
    assert len(read) == 5


def test_news_rewrites_only_its_own_year_and_a_reply_none(workspace):
    def parts():
        update(workspace)
        return {part.name for part in (workspace.snapshots / "jobs/parts").iterdir()}

    store(workspace, thread("2023-03"), thread("2024-03"))
    say(workspace, job("Acme | Engineer", "2023-03"), job("Bolt | Engineer", "2024-03", id=10))
    before = parts()
    say(workspace, job("Is it remote?", "2024-03", parent=10), job("Nice", "2024-03", parent=7))
    assert parts() == before
    say(workspace, job("Crane | Engineer", "2024-03"))
    assert len(parts() & before) == 1


@pytest.mark.parametrize("how", ["hidden", "deleted", "removed", "moved"])
def test_a_job_that_goes_leaves_lists_at_once_and_the_disk_with_the_update(workspace, how):
    going = job("Zyzzyva | Engineer", "2024-03", id=10)
    store(workspace, thread("2024-03"))
    say(workspace, going, job("Acme | Engineer", "2024-03", id=11))
    update(workspace)
    if how == "removed":
        with workspace.db.write() as connection:
            erasing.erase(connection, erasing.named(connection, [("hackernews", "10")]))
    else:
        change = {"parent": "11"} if how == "moved" else {"state": how}
        say(workspace, going._replace(seen=at("2024-03-03"), **change))
    with techtrends.open(workspace.settings.data) as tt:
        assert [result.source_id for result in tt.search(in_="jobs").results] == ["11"]
    update(workspace)
    assert listed(workspace) == ["Acme"]
    files = filter(lambda path: path.is_file(), workspace.snapshots.rglob("*"))
    assert not any(b"zyzzyva" in file.read_bytes() for file in files)


def test_a_damaged_part_is_written_again(workspace):
    store(workspace, thread("2024-03"))
    say(workspace, job("Acme | Engineer", "2024-03"))
    update(workspace)
    next((workspace.snapshots / "jobs").rglob("*.term")).write_bytes(b"broken")
    update(workspace)
    assert listed(workspace, "engineer") == ["Acme"]


def test_a_thread_that_is_stored_in_part_covers_that_part_of_its_month(workspace):
    def coverage():
        update(workspace)
        with techtrends.open(workspace.settings.data) as tt:
            return [period.coverage for period in tt.hiring().results]

    store(workspace, thread("2024-02", comments=2), thread("2024-03", comments=4))
    say(workspace, job("Acme | Engineer", "2024-02"), job("Acme | Engineer", "2024-03"))
    assert coverage() == [1, 0.25]
    say(workspace, job("Bolt | Engineer", "2024-03"))
    assert coverage() == [1, 1]


def test_a_word_finds_and_marks_its_library_written_with_js(workspace):
    store(workspace, thread("2024-03"))
    stacks = {"Acme": "React", "Bolt": "React.js and Vue.js", "Crane": "ReactJS", "Dune": "Reactor"}
    say(workspace, *(job(f"{firm} | We use {stack}", "2024-03") for firm, stack in stacks.items()))
    update(workspace)
    assert listed(workspace, "react") == ["Acme", "Bolt", "Crane"]
    assert listed(workspace, "use -react") == ["Dune"]
    assert (listed(workspace, "react.js"), listed(workspace, '"react vue"')) == (["Bolt"], [])
    with techtrends.open(workspace.settings.data) as tt:
        [found] = tt.search("vue", in_="jobs").results
    assert [found.snippet[start:end] for start, end in found.highlights] == ["Vue.js"]


def test_the_month_under_way_is_partial_and_a_thread_may_be_a_few_days_late(workspace):
    def points(now):
        update(workspace, now)
        with techtrends.open(workspace.settings.data) as tt:
            chart = tt.trends("engineer", in_="jobs")
        return [(point.total, point.partial) for point in chart.series[0].points]

    store(workspace, thread("2024-02"), thread("2024-03"))
    say(workspace, job("Acme | Engineer", "2024-02"), job("Acme | Engineer", "2024-03"))
    assert points("2024-03-20") == [(1, False), (1, True)]
    assert points("2024-04-02") == [(1, False), (1, False), (0, True)]
    assert points("2024-04-20") == [(1, False), (1, False)]


def test_a_firm_is_one_employer_with_or_without_its_sites_ending(workspace):
    names = ["Velmora", "Velmora.com", "velmora.io Ltd"]
    store(workspace, thread("2024-03"))
    others = ["Velmora.ai", "Stripe.com"]
    say(workspace, *(job(f"{name} | Engineer", "2024-03") for name in names + others))
    update(workspace)
    assert listed(workspace, "company:velmora") == listed(workspace, "company:velmora.com") == names
    assert listed(workspace, "company:stripe") == ["Stripe.com"]
