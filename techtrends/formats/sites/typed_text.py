"""A comment's markup as plain text: blank lines between paragraphs, whole links, indented code."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from techtrends.formats import fields

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Hacker News writes four tags. Reading them by pattern takes a twentieth of a parser's time.
_CODE = re.compile(r"<pre>(.*?)(?:</pre>|\Z)", re.DOTALL)
_LINK = re.compile(r"""<a [^<>]*?href=["']?([^<>"\s]*?)'?(?:["\s][^<>]*+)?>([^<]*+)</a>""")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_LINE_BREAK = re.compile(r"<br ?/?>")
_MARKDOWN = re.compile(r"[\\*_`~\[<&]|^(?:[#>\t]|  )", re.MULTILINE)
_ESCAPED_TWICE = re.compile(r"&amp;(#x27|#x2F|#3[489]|#47|#6[02]|quot|amp|gt|lt);")
# What nobody means to show: an entity in place of a quotation's mark, or joined to a word.
_SLIP = re.compile(
    r"(?:^|<p>)&amp;gt;|\w&amp;amp;\w|[\w:]&amp;#\w+;|&amp;#\w+;\w|&amp;quot;[^\s&<.,)]"
)
_BARE_AMPERSAND = re.compile(r"&amp;(?!#?\w+;)")


def from_html(markup: str) -> str:
    if "<" not in markup:
        return _unescaped(markup).strip()
    if "<pre>" not in markup:
        return _prose(markup)
    parts = enumerate(_CODE.split(markup))
    return "\n\n".join(filter(None, (_code(part) if n % 2 else _prose(part) for n, part in parts)))


def escaped_once(markup: str) -> str:
    """Undo the second escaping that parts of the whole-site dump have had.

    An entity that also occurs escaped once is one that its author meant to show.
    """
    if "&amp;" not in markup or not _SLIP.search(markup):
        return markup
    shown = {
        name
        for name in set(_ESCAPED_TWICE.findall(markup))
        if (_BARE_AMPERSAND.search(markup) if name == "amp" else f"&{name};" in markup)
    }
    return _ESCAPED_TWICE.sub(
        lambda twice: twice[0] if twice[1] in shown else f"&{twice[1]};", markup
    )


def _prose(markup: str) -> str:
    if "<a " in markup:
        markup = _LINK.sub(_link, markup)
    text = "\n\n".join(filter(None, map(str.strip, markup.split("<p>"))))
    if "<" in text:
        text = _TAG.sub("", _LINE_BREAK.sub("\n", text)).strip()
    return _unescaped(text)


def _link(link: re.Match[str]) -> str:
    """The site cuts a long link's label with three dots."""
    address, label = link.groups()
    if address == label or _unescaped(address).startswith(_unescaped(label).removesuffix("...")):
        return address
    return _labelled(label, address)


def _labelled(label: str, address: str) -> str:
    if not address.startswith(("http:", "https:")):
        return label
    return address if label in address else f"{label} ({address})"


def _code(markup: str) -> str:
    return _indented(_unescaped(_TAG.sub("", _LINK.sub(_link, markup))))


def _indented(code: str) -> str:
    return textwrap.indent(textwrap.dedent(code).strip("\n").rstrip(), "  ")


def _unescaped(text: str) -> str:
    if "&" in text:
        text = text.replace("&#x27;", "'").replace("&#x2F;", "/").replace("&quot;", '"')
        if "&" in text:
            return fields.unescaped(text.replace("&gt;", ">"))
    return text


def from_markdown(markup: str) -> str:
    if not _MARKDOWN.search(markup):
        return markup
    blocks = (block.replace("\u200b", "") for block in _blocks(_parser().parse(markup)))
    return "\n\n".join(block for block in blocks if block.strip()) or markup


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def _blocks(tokens: Sequence["Token"]) -> Iterator[str]:
    quotes, bullet = 0, ""
    for token in tokens:
        if token.tag == "blockquote":
            quotes += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "- "
        elif token.type in ("fence", "code_block"):
            yield _indented(token.content)
        elif token.type == "inline":
            yield "> " * quotes + bullet + _inline(token.children or ())
            bullet = ""


def _inline(tokens: Sequence["Token"]) -> str:
    pieces: list[str] = []
    start, address = 0, ""
    for token in tokens:
        if token.type == "link_open":
            start, address = len(pieces), str(token.attrs["href"])
        elif token.type == "link_close":
            pieces[start:] = [_labelled("".join(pieces[start:]), address)]
        else:
            pieces.append("\n" if token.type.endswith("break") else token.content)
    return "".join(pieces)
