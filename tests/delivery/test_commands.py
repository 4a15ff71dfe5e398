"""Delivery's place in `build`, `update` and `up`."""

import signal
import subprocess
import sys
import threading
import time

import pytest

from techtrends.errors import Unavailable
from techtrends.model import Observation
from techtrends.operate.schedule import Schedule
from techtrends.operate.supervisor import Exit
from techtrends.pipeline import runner
from techtrends.store import hiding, removals
from techtrends.store.watches import outbox
from tests.programs import TECHTRENDS, running, wait_for
from tests.standins.receivers import WebhookReceiver
from tests.support import store


def mention(workspace, id_, title):
    store(workspace, Observation("hackernews", str(id_), title, int(time.time()), votes=3))


def states(db, watch_id):
    with db.read() as connection:
        return sorted(line.state for line in outbox.log(connection, watch_id))


def test_results_are_those_of_search_and_a_removed_item_is_not_sent(
    workspace, db, cli, client, serve, watch
):
    id_ = watch("ours", receiver := serve(WebhookReceiver()))
    mention(workspace, 1, "Zorblax reaches the moon")
    mention(workspace, 2, "Why our bakery left Zorblax")
    cli("build", "--no-deliver")
    assert not receiver.requests
    cli("remove", "hackernews:2", "--yes")
    cli("deliver")
    [payload] = receiver.taken
    [found] = client.get("/search?query=zorblax&match=exact").json["results"]
    assert set(payload) == {"type", "timestamp", "data"} and payload["type"] == "watch.matched"
    assert set(payload["data"]) == {"watch", "results"} and payload["data"]["watch"] == "ours"
    [sent] = payload["data"]["results"]
    assert sent | {"similarity": None} == found | {"similarity": None}
    assert states(db, id_) == ["dropped", "sent"]


def test_what_could_not_be_sent_silences_no_repost_or_revival(workspace, db, cli, serve, watch):
    def post(id_, title):
        url = f"https://{title}.example/"
        return Observation("hackernews", str(id_), f"Zorblax {title}", int(time.time()), url=url)

    watch("ours", receiver := serve(WebhookReceiver()))
    store(workspace, post(1, "kilns"), post(2, "otters"), flagged := post(3, "tulips"))
    cli("build", "--no-deliver")
    store(workspace, post(4, "kilns"))
    cli("update", "--no-deliver")
    with db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1"), ("hackernews", "2")], "source")
        hiding.hide(connection, [hiding.Hidden("hackernews", "3", flagged.time)])
    cli("deliver")
    assert receiver.titles == ["Zorblax kilns"]
    store(workspace, post(5, "otters"), post(6, "kilns"))
    with db.write() as connection:
        hiding.bring_back(connection, [("hackernews", "3")])
    cli("update")
    assert sorted(receiver.titles) == ["Zorblax kilns", "Zorblax otters", "Zorblax tulips"]


def test_a_sender_that_hangs_blocks_no_update_and_its_kill_loses_nothing(
    workspace, db, cli, serve, watch
):
    slow, quick, release = serve(WebhookReceiver()), serve(WebhookReceiver()), threading.Event()
    slow.pages["/hook/s3cret"] = lambda _: release.wait() and "ok"
    id_ = watch("ours", slow, quick)
    mention(workspace, 1, "Zorblax reaches the moon")
    cli("build", "--no-deliver")
    with running(*TECHTRENDS, "update") as killed:
        wait_for(lambda: slow.requests and "sent" in states(db, id_))
        # Frozen, so that it never gives up, and at a moment when it is not writing.
        with db.write():
            killed.send_signal(signal.SIGSTOP)
        mention(workspace, 2, "Why our bakery left Zorblax")
        cli("update")
        assert len(quick.titles) == 2 and len(slow.requests) == 1
    release.set()
    slow.pages.clear()
    cli("update")
    assert sorted(slow.titles) == sorted(quick.titles) and len(set(slow.ids)) == 2


def test_a_failing_receiver_fails_no_update_and_a_failing_update_still_delivers(
    workspace, cli, serve, watch, monkeypatch
):
    def fail(_):
        raise Unavailable("A stage failed.")

    watch("ours", receiver := serve(WebhookReceiver(500)))
    mention(workspace, 1, "Zorblax reaches the moon")
    assert "HTTP status 500" in cli("build").stderr
    monkeypatch.setattr(runner, "run", fail)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 30)
    assert "A stage failed." in cli("update", status=1).stderr
    assert len(receiver.taken) == 1


class InProcess:
    """A supervisor that runs the publishing and delivering commands on the spot."""

    def __init__(self, cli, is_done):
        self._cli, self._is_done, self._ended = cli, is_done, []
        self.commands, self.stop_signal = [], None

    def keep_running(self, *_, **__):
        pass

    def is_busy(self, name):
        return False

    def start(self, name, arguments, **_):
        if name != "serve":
            self._cli(*arguments)
            self.commands.append(" ".join(arguments))
            self._ended.append(Exit(name, 0, 0))

    def tick(self):
        time.sleep(0.05)
        self.stop_signal = self._is_done()
        ended, self._ended = self._ended, []
        return ended


def test_up_retries_when_due_and_apart_from_its_updates(workspace, cli, serve, watch):
    watch("ours", receiver := serve(WebhookReceiver(503)))
    mention(workspace, 1, "Zorblax reaches the moon")
    deadline = time.monotonic() + 120
    supervisor = InProcess(cli, lambda: receiver.taken or time.monotonic() > deadline)
    Schedule(workspace, supervisor, ["serve"]).run()
    assert supervisor.commands == ["build --no-deliver", "deliver", "deliver"] and receiver.taken


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("cli.build", "techtrends.operate.delivery"), ("operate.delivery.sender", "apprise")],
)
def test_nothing_is_imported_before_it_is_needed(module, unwanted):
    check = f"import sys, techtrends.{module}; sys.exit({unwanted!r} in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
