"""A receiver's address is a secret, so nothing that is said of one repeats it."""

import base64
import re
import secrets
from typing import Literal
from urllib.parse import urlsplit

from techtrends.errors import InvalidInput

ReceiverKind = Literal["webhook", "slack", "discord", "apprise"]

_SCHEME = re.compile(r"([a-z][a-z0-9+-]{0,31})://", re.IGNORECASE)
_SLACK_HOST = re.compile(r"(hooks\.|app\.)?slack(-gov)?\.com")
_SLACK_PATH = re.compile(r"/(services|workflows|triggers)(/[^/]+){3,}/?")
_DISCORD_HOST = re.compile(r"((www|ptb|canary)\.)?discord(app)?\.com")
# Discord takes other services' payloads at the two suffixes, and its own without them.
DISCORD_PATH = re.compile(r"(/api(?:/v\d+)?/webhooks/\d+/[^/]+)(?:/slack|/github)?/?")
_LONGEST = 4000
_SECRET_BYTES = 32


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(_SECRET_BYTES)).decode()


def scheme_of(address: str) -> str:
    return address.partition("://")[0].lower()


def kind_of(address: str) -> ReceiverKind:
    if scheme_of(address) not in ("http", "https"):
        return "apprise"
    host = (urlsplit(address).hostname or "").rstrip(".")
    if _SLACK_HOST.fullmatch(host):
        return "slack"
    return "discord" if _DISCORD_HOST.fullmatch(host) else "webhook"


def label(address: str) -> str:
    """What anyone may be told of an address."""
    names = {"webhook": "webhook", "slack": "Slack", "discord": "Discord"}
    return names.get(kind_of(address)) or scheme_of(address)


def check_address(text: str) -> str:
    """The address as it is to be stored. Raises `InvalidInput`, and connects to nothing."""
    address = text.strip()
    if len(address) > _LONGEST:
        raise InvalidInput(f"The address is longer than {_LONGEST:,} characters.")
    if not address.isprintable():
        raise InvalidInput("The address holds a line break or another invisible character.")
    if not _SCHEME.match(address):
        raise InvalidInput(
            "The address must begin with a scheme, such as https:// or ntfys://. For e-mail, name"
            " a server that sends it: mailtos://USER:PASSWORD@SERVER?to=you@example.org."
        )
    if scheme_of(address) in ("http", "https"):
        _check_web_address(address)
    else:
        from techtrends.operate.delivery.through_apprise import service_at

        service_at(address)
    return address


def _check_web_address(address: str) -> None:
    from techtrends.crawler.failures import FetchError
    from techtrends.crawler.http import web_address

    if " " in address:
        raise InvalidInput("The address holds a space. Give each address a --notify of its own.")
    try:
        parts = urlsplit(web_address(address))
    except FetchError:
        raise InvalidInput("The address has no valid host name and port.") from None
    kind = kind_of(address)
    if kind == "slack" and not (
        parts.netloc.startswith("hooks.") and _SLACK_PATH.fullmatch(parts.path)
    ):
        raise InvalidInput(
            "The address is Slack's, but not a whole incoming webhook, which has three parts"
            " after /services/."
        )
    if kind == "discord" and not DISCORD_PATH.fullmatch(parts.path):
        raise InvalidInput(
            "The address is Discord's, but not a whole webhook, which has a number and a token"
            " after /api/webhooks/."
        )
