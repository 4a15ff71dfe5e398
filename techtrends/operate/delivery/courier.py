"""Taking the letters for one address there, one after another."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.locks import alone
from techtrends.operate.delivery import retries
from techtrends.operate.delivery.addresses import label
from techtrends.operate.delivery.attempt import attempt
from techtrends.operate.delivery.message import Fate, Receipt, WatchMessage
from techtrends.store.watches import letters
from techtrends.store.watches.letters import Letter, Recipient
from techtrends.store.watches.records import News
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Reads a letter's text, given its watch's name and when it was made. None if nothing is left.
Compose = Callable[[str, News, int], WatchMessage | None]


class _Errand(NamedTuple):
    to: Recipient
    letter: Letter
    news: News


@dataclass(frozen=True)
class Courier:
    workspace: Workspace
    compose: Compose
    # With a limit, nothing is begun after it, and nothing that fails is tried twice.
    seconds: float | None
    started: float = field(default_factory=lambda: time.time())
    _begun: float = field(default_factory=time.monotonic)

    @property
    def has_time(self) -> bool:
        return self.seconds is None or time.monotonic() - self._begun < self.seconds

    @property
    def cutoff(self) -> float:
        """By when a retry must have been due."""
        return time.time() if self.seconds is None else self.started

    def visit(self, recipients: Sequence[Recipient]) -> bool:
        """The watches that share an address take turns. False if another process is there.

        The lock ends with its process, so after a kill the letter in hand is due at once.
        """
        name = sha256(recipients[0].address.encode()).hexdigest()[:12]
        with alone(self.workspace.lock_file(f"deliver-{name}")) as is_alone:
            if is_alone:
                self._take_turns(deque(each.id for each in recipients))
        return is_alone

    def _take_turns(self, turns: deque[int]) -> None:
        """One transaction notes what came of a letter, and begins the next."""
        with self.workspace.db.write() as connection:
            errand = self._begin_next(connection, turns)
        while errand:
            time.sleep(errand.to.rest(time.time()))
            receipt = self._send(errand)
            with self.workspace.db.write() as connection:
                self._note(connection, errand, receipt)
                errand = self._begin_next(connection, turns)

    def _begin_next(self, connection: Connection, turns: deque[int]) -> _Errand | None:
        while turns and self.has_time:
            to = letters.recipient(connection, turns.popleft())
            if to is None or to.rest(time.time()) > letters.SHORT_REST:
                continue
            waiting = self._waiting(connection, to)
            # Only once the receiver is back is it known how much there is to share out.
            if to.failing_since is None and (groups := retries.summaries(waiting)):
                for group in groups:
                    letters.merge(connection, group)
                waiting = self._waiting(connection, to)
            if letter := retries.next_letter(waiting):
                if len(waiting) > 1:
                    turns.append(to.id)
                return _Errand(to, letter, letters.begin(connection, letter, int(time.time())))
        return None

    def _waiting(self, connection: Connection, to: Recipient) -> list[Letter]:
        return letters.waiting(connection, to, self.cutoff, time.time())

    def _send(self, errand: _Errand) -> Receipt | None:
        """None if nothing is left to tell."""
        to, letter, news = errand
        try:
            message = self.compose(to.watch, news, letter.created)
        except Exception as error:
            return Receipt(Fate.REFUSED, f"Its items could not be read ({type(error).__name__}).")
        return attempt(to, letter.message_id, message) if message else None

    def _note(self, connection: Connection, errand: _Errand, receipt: Receipt | None) -> None:
        to, sent, _ = errand
        if receipt is None:
            letters.drop(connection, sent)
            return
        note_health(connection, to, receipt, tried_before=self.started - 1)
        if receipt.error is None:
            letters.mark_sent(connection, sent)
            return
        off = " The address is now off." * (receipt.fate is Fate.GONE)
        log.warning("Watch '%s', %s: %s%s", to.watch, label(to.address), receipt.error, off)
        if receipt.fate is Fate.REJECTED:
            letters.give_up(connection, [sent], receipt.error)
        elif receipt.fate is not Fate.GONE:
            self._put_off(connection, errand, receipt, receipt.error)

    def _put_off(
        self, connection: Connection, errand: _Errand, receipt: Receipt, error: str
    ) -> None:
        to, failed, _ = errand
        now, waiting = int(time.time()), self._waiting(connection, to)
        pause = retries.pause_after(failed, now)
        until = math.ceil(time.time() + max(pause, receipt.rest))
        letters.retry(connection, failed, until, error)
        is_outage = receipt.fate is Fate.OUTAGE
        if is_outage or retries.is_last_straw(failed, waiting):
            letters.hold_back(connection, to, until, error, now, shared=is_outage)
            if (rest := min(pause, retries.rest_from_news(to.failing_since, now))) > receipt.rest:
                letters.let_rest(connection, to, now + rest, shared=is_outage)
        letters.give_up(connection, retries.expired(failed, waiting, now), error)


def note_health(
    connection: Connection, to: Recipient, receipt: Receipt, tried_before: float
) -> None:
    now = time.time()
    if receipt.error is None:
        letters.note_success(connection, to, int(now), tried_before)
    else:
        is_shared = receipt.fate in (Fate.OUTAGE, Fate.GONE)
        letters.note_failure(connection, to, receipt.error, int(now), shared=is_shared)
        if receipt.fate is Fate.GONE:
            letters.turn_off(connection, to, receipt.error)
    if receipt.rest:
        letters.let_rest(connection, to, now + receipt.rest, shared=True)
