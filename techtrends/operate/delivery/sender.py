"""Sending all that is due, so that no receiver waits for another."""

import logging
import math
import threading
import time

from techtrends.errors import TechTrendsError
from techtrends.operate.delivery.addresses import label
from techtrends.operate.delivery.attempt import attempt
from techtrends.operate.delivery.courier import Compose, Courier, note_health
from techtrends.operate.delivery.message import WatchMessage
from techtrends.store.watches import letters, outbox, saved
from techtrends.store.watches.letters import Recipient
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Each holds a socket and a lock's file, and macOS allows a process 256 files.
_MOST_AT_ONCE = 80
# The next address waits this long for the last, so only slow ones are visited side by side.
_HEAD_START_SECONDS = 0.05
_LOOK_EVERY_SECONDS = 0.25


def deliver(workspace: Workspace, compose: Compose, seconds: float | None = None) -> None:
    """Until nothing is due, or for about `seconds`. Failures are noted in the outbox."""
    courier = Courier(workspace, compose, seconds)
    visits: dict[str, threading.Thread] = {}
    left_alone: set[str] = set()

    def visit(recipients: list[Recipient]) -> None:
        try:
            if courier.visit(recipients):
                return
        except Exception as error:
            cause = error if isinstance(error, TechTrendsError) else type(error).__name__
            log.error("The watch '%s' could not be delivered: %s", recipients[0].watch, cause)
        left_alone.add(recipients[0].address)

    while True:
        visits = _under_way(visits)
        due = _due(courier) if courier.has_time else {}
        addresses = [each for each in due if each not in visits and each not in left_alone]
        if not (visits or addresses):
            return
        for address in addresses:
            visits = _under_way(visits)
            if len(visits) >= _MOST_AT_ONCE or not courier.has_time:
                break
            visits[address] = threading.Thread(target=visit, args=[due[address]], daemon=True)
            visits[address].start()
            visits[address].join(_HEAD_START_SECONDS)
        for thread in list(visits.values())[:1]:
            thread.join(_LOOK_EVERY_SECONDS)


def _under_way(visits: dict[str, threading.Thread]) -> dict[str, threading.Thread]:
    return {address: thread for address, thread in visits.items() if thread.is_alive()}


def _due(courier: Courier) -> dict[str, list[Recipient]]:
    by_address: dict[str, list[Recipient]] = {}
    with courier.workspace.db.read() as connection:
        for each in letters.recipients_due(connection, courier.cutoff, time.time()):
            by_address.setdefault(each.address, []).append(each)
    return by_address


def send_test(workspace: Workspace, name: str) -> list[tuple[str, str | None]]:
    """Each address's label, and its error if it failed. One that answers is turned on again."""
    with workspace.db.read() as connection:
        watch = saved.named(connection, name)
        recipients = letters.recipients_of(connection, watch.id)
    message = WatchMessage(watch.name, watch.rule.query, "test", [], created=int(time.time()))
    outcomes = []
    for to in recipients:
        if (rest := to.rest(time.time())) <= letters.SHORT_REST:
            time.sleep(rest)
        receipt = attempt(to, outbox.new_message_id(), message)
        with workspace.db.write() as connection:
            note_health(connection, to, receipt, tried_before=math.inf)
        outcomes.append((label(to.address), receipt.error))
    return outcomes
