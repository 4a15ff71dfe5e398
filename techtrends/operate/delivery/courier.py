"""Taking the letters for one address there, one after another."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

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
            turns = deque(each.id for each in recipients)
            while is_alone and turns and self.has_time:
                if self._send_next(turns[0]):
                    turns.append(turns[0])
                turns.popleft()
        return is_alone

    def _send_next(self, recipient_id: int) -> bool:
        with self.workspace.db.read() as connection:
            to = letters.recipient(connection, recipient_id)
            if to is None or not retries.next_letter(self._waiting(connection, to)):
                return False
        if (rest := to.rest(time.time())) > letters.SHORT_REST:
            return False
        time.sleep(rest)
        with self.workspace.db.write() as connection:
            # Only once the receiver is back is it known how much there is to share out.
            if to.failing_since is None:
                for group in retries.summaries(self._waiting(connection, to)):
                    letters.merge(connection, group)
            if (letter := retries.next_letter(self._waiting(connection, to))) is None:
                return False
            news = letters.begin(connection, letter, int(time.time()))
        receipt = self._send(to, letter, news)
        with self.workspace.db.write() as connection:
            if receipt is None:
                letters.drop(connection, letter)
            else:
                self._note(connection, to, letter, receipt)
        return True

    def _waiting(self, connection: Connection, to: Recipient) -> list[Letter]:
        return letters.waiting(connection, to, self.cutoff, time.time())

    def _send(self, to: Recipient, letter: Letter, news: News) -> Receipt | None:
        try:
            message = self.compose(to.watch, news, letter.created)
        except Exception as error:
            return Receipt(Fate.REFUSED, f"Its items could not be read ({type(error).__name__}).")
        return attempt(to, letter.message_id, message) if message else None

    def _note(self, connection: Connection, to: Recipient, sent: Letter, receipt: Receipt) -> None:
        note_health(connection, to, receipt, tried_before=self.started - 1)
        if receipt.error is None:
            letters.mark_sent(connection, sent)
            return
        off = " The address is now off." * (receipt.fate is Fate.GONE)
        log.warning("Watch '%s', %s: %s%s", to.watch, label(to.address), receipt.error, off)
        if receipt.fate is Fate.REJECTED:
            letters.give_up(connection, [sent], receipt.error)
        elif receipt.fate is not Fate.GONE:
            now, waiting = int(time.time()), self._waiting(connection, to)
            until = math.ceil(time.time() + max(retries.pause_after(sent, now), receipt.rest))
            letters.retry(connection, sent, until, receipt.error)
            is_outage = receipt.fate is Fate.OUTAGE
            if is_outage or retries.is_last_straw(sent, waiting):
                letters.hold_back(connection, to, until, receipt.error, now, shared=is_outage)
            letters.give_up(connection, retries.expired(sent, waiting, now), receipt.error)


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
        letters.let_rest(connection, to, now + receipt.rest)
