"""What follows a build or an update. A folder without watches pays for no import."""

import time

from techtrends.store.watches import letters, saved
from techtrends.workspace import Workspace

# After this long no more is begun, and the rest goes with the next update.
_SENDING_SECONDS = 60


def tell_watches(workspace: Workspace, send: bool = True) -> None:
    with workspace.db.read() as connection:
        if not saved.exist(connection):
            return
    from techtrends.watches.queueing import queue_news

    queue_news(workspace)
    if send:
        deliver_due(workspace, _SENDING_SECONDS)


def deliver_due(workspace: Workspace, seconds: float | None = None) -> None:
    with workspace.db.read() as connection:
        if not letters.recipients_due(connection, time.time(), time.time()):
            return
    from techtrends.watches.sending import send_due

    send_due(workspace, seconds)
