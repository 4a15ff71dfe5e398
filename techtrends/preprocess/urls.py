"""Canonical keys: the addresses of one page share a key, and two pages never do.

A missed merge costs one more fetch; a wrong one gives a post another page's text. So whatever
might choose the content stays in the key.
"""

import re
from contextlib import suppress
from urllib.parse import quote, unquote, urljoin, urlsplit

from techtrends.errors import InvalidInput
from techtrends.preprocess.url_sites import Address, embedded_url, site_address
from techtrends.preprocess.url_tracking import ARTICLE_SLUG, is_tracking, kind_of_page
from techtrends.versions import VERSIONS

RULES_VERSION = VERSIONS["links"]
LONGEST_URL = 8192

_URL = re.compile(
    r"https?://(?:[^/\\?#]*@)?(\[[0-9a-f:.]+\]|[\w.-]+)(?::([0-9]{0,5}))?"
    r"(/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?",
    re.IGNORECASE,
)
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_WWW = re.compile(r"www\.(?=.+\.)")
# The name that remains must not be a public suffix: amp.dev and m.co.uk are sites of their own.
# So is any name on a host that gives each customer one, such as mobile.blogspot.com.
_SHARED = (
    "com?|org|net|ac|gov|edu|github|gitlab|blogspot|wordpress|tumblr|substack|readthedocs|netlify"
    "|vercel|pages|herokuapp|appspot|sourceforge|neocities|bearblog|hashnode|ghost|itch|js"
)
_MOBILE = re.compile(rf"(?:m|mobile|amp)\.(?!(?:{_SHARED})\.\w+$).+\.")
_NEEDS_SPELLING = re.compile(r"[^\w/.~!$&'()*+,;=:@?-]", re.ASCII)
_ESCAPE = re.compile("%([0-9a-fA-F]{2})")
_UNRESERVED = re.compile(r"[\w.~(),'!*@:-]", re.ASCII)
_SESSION_IN_PATH = re.compile(";jsessionid=[^/]*", re.IGNORECASE)
_INDEX_FILES = ("/index.html", "/index.htm")
# /amp names a page's AMP form only beside an article's slug: /tags/amp is a page about AMP.
_AMP_MARK = re.compile(r"/amp$|\.amp(?=\.html$|$)|^/(?:platform/)?amp(?=/)")
_SHORT_AMP_FORM = re.compile(r"(?:-\w+|\d|/post|/story|/article)/amp$|^/amp/.*\d|\.amp(?:\.html)?$")
_CODE_HOSTS = ("github.com", "gitlab.com", "codeberg.org", "npmjs.com")
# Fragments that scripts route by, unlike those that scroll to a heading or track a reader.
_ROUTE = re.compile(r"[?\[].|%5[Bb]|\d{3,9}$|.*(?:[/= ]|!.|%20|\.html?$)")
_NOT_A_ROUTE = re.compile(r"!?/?$|(?:xtor|utm_\w+|ref|via|amp_tf|aoh|t|_)=[^/]*$|\.")
# A site of one page routes by bare words too, so there only the usual headings are left out.
_HEADING = re.compile(
    r"(?:top|home|main|content|intro|introduction|overview|features|pricing|faq|download|readme"
    r"|comments?|section|anchor|header|footer|hn|_)[\W\d_]*",
    re.IGNORECASE,
)


def site_of(url: str) -> str | None:
    """The host in lower case, without www."""
    match = _match(url)
    return _plain_host(match[1]) if match else None


def site_name(typed: str) -> str:
    """A path is refused, since the whole site would be taken for that part of it."""
    host, _, path = typed.split("://")[-1].partition("/")
    if path:
        raise InvalidInput(f"'{typed}' is no site; name one such as {host}, with no path.")
    return site_of(f"http://{host}") or host.lower()


def canonical_key(url: str) -> str | None:
    """What identifies the page at `url`, or None if that is no http(s) address."""
    match = _match(embedded_url(url) or url) or _match(url)
    host = _plain_host(match[1]) if match else None
    if not match or not host:
        return None
    _, port, path, query, fragment = match.groups("")
    if port and int(port) > 65535:
        return None
    if _MOBILE.match(host):
        host = host.partition(".")[2]
    if port and int(port) != (443 if match[0][4] in "sS" else 80):
        host = f"{host}:{int(port)}"
    path = _path(host, path)
    parameters = _parameters(host, path, query)
    route = _route(fragment, path, is_home=not path and not parameters)
    host, path, parameters, route = site_address(Address(host, path, parameters, route))
    query = "?" + "&".join(parameters) if parameters else ""
    return f"{host}{path}{query}#{route}" if route else f"{host}{path}{query}"


def _match(url: str) -> re.Match[str] | None:
    url = url.strip()
    return None if len(url) > LONGEST_URL or _CONTROL.search(url) else _URL.fullmatch(url)


def _plain_host(host: str) -> str | None:
    host = host.lower().strip(".")
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    return (host.partition(".")[2] if _WWW.match(host) else host) or None


def _path(host: str, path: str) -> str:
    path = _one_spelling(path)
    if "/./" in path or "/../" in path:
        path = urlsplit(urljoin("http://host", f"/.{path}")).path
    if ";" in path:
        path = _SESSION_IN_PATH.sub("", path)
    # On a code host, index.html and amp are files and folders like any other.
    if host in _CODE_HOSTS:
        return path.rstrip("/")
    if path.endswith(_INDEX_FILES):
        path = path.rpartition("/")[0]
    path = path.rstrip("/")
    if "amp" in path and (ARTICLE_SLUG.search(path) or _SHORT_AMP_FORM.search(path)):
        return _AMP_MARK.sub("", path)
    return path


def _parameters(host: str, path: str, query: str) -> list[str]:
    if not query:
        return []
    pairs = _one_spelling(query.replace("&amp;", "&")).split("&")
    page = kind_of_page(host, path)
    kept = [pair for pair in pairs if pair and not is_tracking(pair, page)]
    # Sorted by name alone: the order of a repeated parameter can matter.
    return sorted(kept, key=lambda pair: pair.partition("=")[0])


def _route(fragment: str, path: str, is_home: bool) -> str:
    if path.endswith(".pdf"):
        return ""
    fragment = fragment.partition(":~:")[0]
    if fragment.startswith(("!", "%21", "%2F", "%2f")):
        fragment = unquote(fragment[:3]) + fragment[3:]
    routes = _ROUTE.match(fragment) or (is_home and not _HEADING.fullmatch(fragment))
    return _one_spelling(fragment) if routes and not _NOT_A_ROUTE.match(fragment) else ""


def _one_spelling(part: str) -> str:
    """Percent-escapes where they are needed and nowhere else; %2F stays distinct from a slash."""
    if not _NEEDS_SPELLING.search(part):
        return part
    return _ESCAPE.sub(_respell, quote(part, safe="%/!$&'()*+,;=:@?"))


def _respell(escape: re.Match[str]) -> str:
    character = chr(int(escape[1], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()
