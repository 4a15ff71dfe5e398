"""Parsing HTML, and cutting it down to what can hold an article."""

import re

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

_NOT_CONTENT = ("script", "style", "svg", "template", "canvas", "object", "embed")
_METADATA = ("title", "meta", "link", "base", "noscript")
BLOCK_TAGS = frozenset(
    """
    address article aside blockquote br dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6
    header hr li main nav ol p pre section table tr ul
    """.split()  # noqa: SIM905
)
_KEPT_ATTRIBUTES = frozenset(
    """
    id class role hidden aria-hidden href src alt lang name property itemprop itemtype content rel
    colspan rowspan data-component data-testid
    """.split()  # noqa: SIM905
)
_LONGEST_ATTRIBUTE = 2000
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# Characters that XML, and so lxml, refuses, and that no text needs.
_FORBIDDEN = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_FORBIDDEN}]")
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    r"|[xX]0*(?:[1-8bcefBCEF]|1[0-9a-fA-F]|[fF]{3}[efEF])(?![0-9a-fA-F]));?"
)
# Parsing takes time by the square of a tag's attributes, in C code that no time limit can stop.
_ATTRIBUTE = r"""[\s/]*+[^\s>/][^\s>/=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_TAG = re.compile(
    rf"<[a-zA-Z][^\s>/]*+(?:{_ATTRIBUTE}){{0,200}}+(?=(?P<excess>[\s/]*+[^>])?)", re.A
)
_CONTROL_BYTES = bytes([*range(9), 11, 12, *range(14, 32)])
_TO_SPACES = bytes.maketrans(_CONTROL_BYTES, b" " * len(_CONTROL_BYTES))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _close_crowded_tag(tag: re.Match[str]) -> str:
    # Closed, not cut: the match may be a comparison in a script, and run into its end tag.
    return f"{tag[0]}>" if tag["excess"] else tag[0]


def parse(html: str) -> HtmlElement:
    """The document without scripts, styles and comments."""
    html = _CONTROL_REFERENCE.sub(" ", html).replace("\uffff", " ").replace("\ufffe", " ")
    html = _TAG.sub(_close_crowded_tag, html)
    # The text is decoded already, so a charset that the page declares must not apply again.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # lxml.html's own parser picks each element's class in Python, which slows every later walk.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
    root = etree.fromstring(html.encode(errors="replace").translate(_TO_SPACES), parser)
    if root is None:
        return lxml.html.Element("html")
    etree.strip_elements(root, *_NOT_CONTENT, with_tail=False)
    # Where a page leaves out <body>, the parser takes newer tags such as <article> for metadata.
    head = root.find("head")
    strays = [] if head is None else [child for child in head if child.tag not in _METADATA]
    if strays:
        body = root.find("body")
        (etree.SubElement(root, "body") if body is None else body)[:0] = strays
    return root


def slim_html(html: str) -> str:
    """The page as it is stored: no scripts, styles or inline data, and the same article."""
    root = parse(html)
    etree.strip_elements(root, "link", "source", with_tail=False)
    for element in root.iter(etree.Element):
        kept = {
            name: value
            for name, value in element.items()
            if name in _KEPT_ATTRIBUTES
            and len(value) <= _LONGEST_ATTRIBUTE
            and not value.lstrip().lower().startswith(("data:", "javascript:"))
        }
        if is_hidden(element):
            kept["hidden"] = ""
        if len(kept) != len(element.attrib) or "hidden" in kept:
            element.attrib.clear()
            element.attrib.update(kept)
    return etree.tostring(root, encoding="unicode", method="html")


def is_hidden(element: HtmlElement) -> bool:
    return "hidden" in element.attrib or bool(_HIDING_STYLE.search(element.get("style", "")))


def text_of(element: HtmlElement) -> str:
    """One line for each block of text."""
    pieces = []
    for event, node in etree.iterwalk(element, events=("start", "end")):
        pieces.append("\0" if node.tag in BLOCK_TAGS else " " if node.tag in ("td", "th") else "")
        if event == "start":
            pieces.append(node.text or "")
        elif node is not element:
            pieces.append(node.tail or "")
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\0"))
    return "\n".join(filter(None, lines))


def fragment_text(html: str) -> str:
    """The text of a piece of HTML, such as the body of a post."""
    return text_of(parse(f"<div>{html}</div>"))
