"""Lists of feeds in OPML."""

import re
from collections.abc import Mapping
from xml.etree import ElementTree

from bs4 import UnicodeDammit

from techtrends.errors import InvalidInput
from techtrends.formats import fields
from techtrends.preprocess.markup import printable

MAX_BYTES = 5_000_000
# Real exports hold bare ampersands, quotes and tags in their attributes. An XML parser stops at
# those, and an HTML parser silently drops the feed, so the attributes are looked for directly.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OUTLINE = re.compile("<outline", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s(xmlurl|title|text)\s*=\s*("[^"]*"|'[^']*')""", re.IGNORECASE)


def read_opml(content: bytes) -> tuple[dict[str, str], list[str]]:
    """Each feed's title by its address, and a complaint about each address that is unusable."""
    if len(content) > MAX_BYTES:
        raise InvalidInput(f"An OPML file may have up to {MAX_BYTES:,} bytes.")
    text = UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup or ""
    if not re.search("<(opml|outline)", text, re.IGNORECASE):
        raise InvalidInput("This is not an OPML file: it has no <opml> or <outline> element.")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    feeds, complaints, line = {}, [], 1
    for outline in _OUTLINE.split(text):
        found = reversed(_ATTRIBUTE.findall(outline))
        attributes = {name.lower(): fields.unescaped(value[1:-1]) for name, value in found}
        given = attributes.get("xmlurl", "").strip()
        if url := fields.address(given.replace("feed://", "http://", 1).removeprefix("feed:")):
            feeds[url] = fields.line(attributes.get("title") or attributes.get("text")) or ""
        elif given:
            complaints.append(f"line {line}: xmlUrl is not an http(s) address")
        line += outline.count("\n")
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
