"""One attempt to tell any other service. Apprise's own words may quote the address."""

import json
import logging
import re
import threading
from typing import Any

from apprise import Apprise, AppriseAsset, NotifyFormat
from apprise.conversion import convert_between
from apprise.plugins import N_MGR

from techtrends.errors import InvalidInput
from techtrends.operate.delivery.addresses import scheme_of
from techtrends.operate.delivery.markup import InertMarkup, PlainMarkup
from techtrends.operate.delivery.message import Fate, Receipt, WatchMessage
from techtrends.operate.delivery.over_http import REPLY_SECONDS
from techtrends.operate.delivery.secrecy import logs_withheld
from techtrends.operate.delivery.wording import body, heading, length_of, title_of

# Apprise allows more, which ntfy would turn into an attachment.
_NTFY_BYTES = 4_000
# For what Apprise puts between and around a title and a body.
_FRAME_CHARACTERS = 12
# ntfy adds two digits of its own.
_STATUS = re.compile(r"\berror=([345]\d\d)(?:\d\d)?\b")
_GONE = {"Discord": {401, 403, 404, 410}, "Slack": {403, 404, 410}}
_SECONDS_APART = {"Discord": 1, "Slack": 1, "Telegram": 1}
# Apprise loads its plug-ins on first use.
_loading = threading.Lock()

# It tells of a failure's cause only in a warning.
logging.getLogger("apprise").setLevel(logging.WARNING)


def service_at(address: str) -> Any:
    """Raises `InvalidInput` unless Apprise can use all of the address."""
    scheme = scheme_of(address)
    asset = AppriseAsset(
        app_id="TechTrends", app_desc="TechTrends", http_redirects=False, image_url_mask=""
    )
    with _loading, logs_withheld() as records:
        if scheme not in N_MGR:
            raise InvalidInput(f"The address begins with {scheme}://, which is no known service.")
        plugin = N_MGR[scheme]
        service: Any = Apprise.instantiate(address, asset)
    if not plugin.enabled:
        raise InvalidInput(f"The address is for {plugin.service_name}, which needs more packages.")
    has_lost_a_part = any(record.levelno == logging.WARNING for record in records)
    if service is None or has_lost_a_part or (plugin.service_name == "ntfy" and not service.topics):
        form = plugin.templates[-1].replace("{schema}", scheme) if plugin.templates else scheme
        raise InvalidInput(
            f"A part of the address for {plugin.service_name} is missing or wrong. One of its"
            f" forms is {form}, with special characters percent-encoded."
        )
    return service


def to_apprise(address: str, message: WatchMessage) -> Receipt:
    try:
        service = service_at(address)
    except InvalidInput as error:
        return Receipt(Fate.OUTAGE, str(error))
    name = str(service.service_name)
    title, text = _written(service, message)
    # Its own four seconds would make a slow service get each message many times.
    service.socket_read_timeout = REPLY_SECONDS
    with logs_withheld() as records:
        is_sent = service.notify(body=text, title=title, body_format=NotifyFormat.TEXT)
    if is_sent:
        return Receipt(Fate.SENT, rest=_SECONDS_APART.get(name, 0))
    if not (found := _STATUS.search(" ".join(record.getMessage() for record in records))):
        return Receipt(
            Fate.OUTAGE, f"{name} could not be reached, or refused the login or message."
        )
    fate = Fate.GONE if int(found[1]) in _GONE.get(name, {410}) else Fate.OUTAGE
    return Receipt(fate, f"{name} answered with HTTP status {found[1]}.")


def _written(service: Any, message: WatchMessage) -> tuple[str, str]:
    name, title = str(service.service_name), heading(message)
    if name == "E-Mail" and message.results:
        title += f" – {title_of(message.results[0])}"
    title = InertMarkup().text(title)[: service.title_maxlen or None]
    format_ = service.resolve_format(NotifyFormat.TEXT)
    shares_room = service.title_maxlen <= 0 or service.overflow_amalgamate_title

    def fits(draft: str) -> bool:
        sent = convert_between(NotifyFormat.TEXT, format_, title * shares_room + draft)
        if name == "ntfy":
            return len(json.dumps(sent)) <= _NTFY_BYTES
        return length_of(sent) + _FRAME_CHARACTERS <= service.body_maxlen

    markup = PlainMarkup() if name == "E-Mail" else InertMarkup()
    text = body(message, markup, fits)
    # Some services keep only the first few lines.
    if 0 < service.body_max_line_count <= text.count("\n") + shares_room:
        text = " ".join(text.split())
    return (title, text) if text else ("", title[: service.body_maxlen])
