"""How each medium writes a line, a quotation and a link, and keeps strangers' text mere text.

No link is ever labelled with a stranger's words, so none can seem to lead where it does not.
"""

import re
from urllib.parse import quote, urlsplit

from w3lib.url import safe_url_string

from techtrends.preprocess.controls import CONTROL

_UNSEEN = "\u200b"
# Slack and plain text have no escape for these, so they give way to characters that look alike.
_EMPHASIS = re.compile(r"[*`~]|(?<![^\W_])_|_(?![^\W_])")
_LOOK_ALIKES = {"*": "∗", "`": "ˋ", "~": "∼", "_": "ˍ"}
# What opens a mention, a link, a tag, a spoiler, an entity or a header's encoded word somewhere.
_OPENING = re.compile(r"[@\[]|\|(?=\|)|&(?=#?\w+;)|=(?=\?)")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]()<>]|^[#-]")
_LONGEST_LINK = 500
# As a service would link it: without the marks that end its sentence, or a bracket around it.
_QUOTED_LINK = re.compile(r"(?i:https?)://(?:[^\s<>()\[\]\"“”…]|\([^\s()]*\))+(?<![.,:;!?'’*`])")


def one_line(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())


def safe_link(url: str | None) -> str | None:
    """A web address without a character that could end it or mention someone, if it has one."""
    try:
        link = quote(safe_url_string(url or ""), safe="%/:?#=&+,;!$")
        parts = urlsplit(link)
    except ValueError:
        return None
    is_plain = parts.scheme in ("http", "https") and re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc)
    return link if is_plain and len(link) <= _LONGEST_LINK else None


def _with_plain_links(text: str, marks: re.Pattern[str] = _EMPHASIS) -> str:
    """Services link the addresses in a text, so no escape may alter one, and no host may pose."""

    def plain(found: re.Match[str]) -> str:
        if not (link := safe_link(found[0])):
            return found[0].replace(":", f":{_UNSEEN}", 1)
        return marks.sub(lambda mark: f"%{ord(mark[0]):X}", link)

    return _QUOTED_LINK.sub(plain, text)


def _without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(lambda mark: _LOOK_ALIKES[mark[0]], text)


def _without_mentions(text: str) -> str:
    return text.replace("@", f"@{_UNSEEN}")


class PlainMarkup:
    """For a reader who is shown every character as it is."""

    def text(self, text: str) -> str:
        return text

    def strong(self, written: str) -> str:
        return written

    def title(self, written: str) -> str:
        return f"• {written}"

    def quotation(self, written: str) -> str:
        return f"“{written}”"

    def details(self, facts: list[str], links: dict[str, str]) -> list[str]:
        """`links` has the label of each address."""
        return [" · ".join(facts), *links]


class InertMarkup(PlainMarkup):
    """For a service that may read plain text as Markdown, HTML or a markup of its own."""

    def text(self, text: str) -> str:
        text = _without_emphasis(_with_plain_links(text))
        text = text.replace("<", "‹").replace(">", "›").replace("](", "] (")
        return _OPENING.sub(rf"\g<0>{_UNSEEN}", text)


class SlackMarkup(PlainMarkup):
    def text(self, text: str) -> str:
        return self._escaped(_without_mentions(_without_emphasis(_with_plain_links(text))))

    def strong(self, written: str) -> str:
        return f"*{written}*"

    def title(self, written: str) -> str:
        return self.strong(written)

    def quotation(self, written: str) -> str:
        return f"> {written}"

    def details(self, facts: list[str], links: dict[str, str]) -> list[str]:
        return [" · ".join([*facts, *(self._link(*link) for link in links.items())])]

    def _link(self, url: str, label: str) -> str:
        return f"<{self._escaped(url)}|{label}>"

    def _escaped(self, text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class DiscordMarkup(SlackMarkup):
    def text(self, text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _without_mentions(_with_plain_links(text, _MARKDOWN)))

    def strong(self, written: str) -> str:
        return f"**{written}**"

    def _link(self, url: str, label: str) -> str:
        return f"[{label}](<{url}>)"
