"""What a page says about itself. Its rel=canonical is not among it: too many are wrong."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from lxml.html import HtmlElement

from techtrends.preprocess.urls import site_of

_LONGEST_TITLE = 500
_DECORATION = re.compile(r"logo|icon|avatar|badge|pixel|spacer|emoji|\.svg", re.IGNORECASE)


def declared(root: HtmlElement) -> dict[str, str]:
    """The first value of each meta tag."""
    found: dict[str, str] = {}
    for meta in root.iter("meta"):
        if content := meta.get("content", "").strip():
            found.setdefault((meta.get("property") or meta.get("name", "")).lower(), content)
    return found


def title_of(root: HtmlElement, meta: dict[str, str]) -> str:
    title = meta.get("og:title") or root.findtext(".//title") or root.xpath("string(//h1)")
    return " ".join(title.split())[:_LONGEST_TITLE]


def lead_image(root: HtmlElement, meta: dict[str, str], url: str) -> str | None:
    """An absolute http(s) address: the image offered for sharing, or the article's first."""
    pictures = root.xpath("//img[ancestor::article or ancestor::main]/@src")
    offered = (meta.get(name) for name in ("og:image", "twitter:image", "twitter:image:src"))
    for address in (*offered, *(source for source in pictures if not _DECORATION.search(source))):
        with suppress(ValueError):
            if address and site_of(absolute := urljoin(url, address.strip())):
                return str(absolute)
    return None
