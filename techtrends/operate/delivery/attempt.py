"""One attempt to tell any receiver, which always ends in time and with a receipt."""

import threading

from techtrends.operate.delivery import over_http
from techtrends.operate.delivery.addresses import kind_of
from techtrends.operate.delivery.message import Fate, Receipt, WatchMessage
from techtrends.store.watches.letters import Recipient

# For what has no deadline of its own: looking up a name, and all that Apprise does.
_GRACE_SECONDS = 2


def attempt(to: Recipient, message_id: str, message: WatchMessage) -> Receipt:
    receipts = [over_http.TOO_SLOW]

    def send() -> None:
        try:
            receipts.append(_send(to, message_id, message))
        # Its message and traceback may hold the address.
        except Exception as error:
            receipts.append(Receipt(Fate.REFUSED, f"Sending failed ({type(error).__name__})."))

    # An executor would wait at exit for the thread that we gave up on.
    thread = threading.Thread(target=send, daemon=True)
    thread.start()
    thread.join(over_http.REPLY_SECONDS + _GRACE_SECONDS)
    return receipts[-1]


def _send(to: Recipient, message_id: str, message: WatchMessage) -> Receipt:
    match kind_of(to.address):
        case "webhook":
            return over_http.to_webhook(to.address, to.secret, message_id, message)
        case "slack":
            return over_http.to_slack(to.address, message)
        case "discord":
            return over_http.to_discord(to.address, message)
        case "apprise":
            from techtrends.operate.delivery.through_apprise import to_apprise

            return to_apprise(to.address, message)
