"""Where a page sends a browser that runs no scripts, by `<meta>` or by a `Refresh` header."""

from html import escape

from w3lib.html import get_meta_refresh

from techtrends.crawler.failures import FetchError
from techtrends.crawler.http import HttpReply, web_address
from techtrends.preprocess.markup import parse, text_of

# A page that leaves within the first limit cannot be meant for reading. Up to the second, it is
# a notice of a move if it has little text. Later than that, it is a timer on a real page.
_AT_ONCE_SECONDS = 5
_AFTER_A_NOTICE_SECONDS = 60
_LONGEST_NOTICE = 600


def refresh_target(reply: HttpReply, html: str) -> str | None:
    header = f'<meta http-equiv="refresh" content="{escape(reply.address_in("Refresh"))}">'
    for markup in (header, html):
        delay, target = get_meta_refresh(markup, reply.url, ignore_tags=("script",))
        if delay is None or target is None or not _is_a_move(delay, html):
            continue
        try:
            address = web_address(target)
        except FetchError:
            # A browser hands such an address to another program, and stays on the page.
            continue
        if address != reply.url:
            return address
    return None


def _is_a_move(delay: float, html: str) -> bool:
    if delay <= _AT_ONCE_SECONDS:
        return True
    return delay <= _AFTER_A_NOTICE_SECONDS and len(text_of(parse(html))) <= _LONGEST_NOTICE
