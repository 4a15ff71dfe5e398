"""Lists of feeds in OPML."""

import warnings
from collections.abc import Mapping
from xml.etree import ElementTree

from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning

from techtrends.crawler import fields
from techtrends.errors import InvalidInput
from techtrends.preprocess.markup import printable

MAX_BYTES = 5_000_000


def read_opml(content: bytes) -> tuple[dict[str, str], list[str]]:
    """Each feed's title by its address, and a complaint about each address that is unusable."""
    if len(content) > MAX_BYTES:
        raise InvalidInput(f"An OPML file may have up to {MAX_BYTES:,} bytes.")
    # Read as HTML, because real exports hold bare ampersands, at which an XML parser stops.
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        document = BeautifulSoup(content, "html.parser")
    if not document.find(["opml", "outline"]):
        raise InvalidInput("This is not an OPML file: it has no <opml> or <outline> element.")
    feeds, complaints = {}, []
    for outline in document.find_all("outline", xmlurl=True):
        given = str(outline["xmlurl"]).strip()
        if url := fields.address(given.replace("feed://", "http://", 1).removeprefix("feed:")):
            feeds[url] = fields.line(outline.get("title") or outline.get("text")) or ""
        elif given:
            complaints.append(f"line {outline.sourceline}: xmlUrl is not an http(s) address")
    return feeds, complaints


def write_opml(feeds: Mapping[str, str]) -> bytes:
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = "TechTrends feeds"
    body = ElementTree.SubElement(root, "body")
    for url, title in feeds.items():
        text, address = printable(title or url), printable(url)
        ElementTree.SubElement(body, "outline", type="rss", text=text, xmlUrl=address)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
