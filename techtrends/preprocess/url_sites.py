"""The several addresses that big sites give one paper, video, post or repository."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote


class Address(NamedTuple):
    host: str
    path: str
    parameters: list[str]
    route: str = ""


_AMP_CACHE = re.compile(
    r"https?://(?:(?:www\.)?google\.[a-z.]{2,6}/amp|[\w-]+\.cdn\.ampproject\.org/[cv])/(?:s/)?(.+)"
)
_HOST_ALIASES = {
    "bbc.co.uk": "bbc.com",
    "browse.arxiv.org": "arxiv.org",
    "dx.doi.org": "doi.org",
    "edition.cnn.com": "cnn.com",
    "export.arxiv.org": "arxiv.org",
    "music.youtube.com": "youtube.com",
    "new.reddit.com": "reddit.com",
    "np.reddit.com": "reddit.com",
    "old.reddit.com": "reddit.com",
    "player.vimeo.com": "vimeo.com",
    "twitter.com": "x.com",
    "youtube-nocookie.com": "youtube.com",
}
# Sites that tell articles apart by path alone, and add parameters for gifts and tracking.
_ARTICLE_BY_PATH = frozenset(
    """
    nytimes.com wsj.com washingtonpost.com bloomberg.com theguardian.com ft.com economist.com
    theatlantic.com newyorker.com wired.com reuters.com bbc.com cnn.com cnbc.com forbes.com
    techcrunch.com theverge.com businessinsider.com medium.com online.wsj.com
    blogs.wsj.com money.cnn.com marketwatch.com barrons.com fortune.com time.com axios.com qz.com
    slate.com npr.org latimes.com fastcompany.com technologyreview.com newscientist.com
    smithsonianmag.com quantamagazine.org theinformation.com stackoverflow.blog
    """.split()  # noqa: SIM905
)
_ARTICLE_PATH = re.compile(r"-[^-/]*-|-\d{7}")
_ARXIV_PAPER = re.compile(
    r"/(?:abs|pdf|html)/(\d{4}\.\d{4,5}|[a-zA-Z.-]+/\d{7})(?:v\d+)?(?:\.pdf)?"
)
_ARXIV_DOI = "/10.48550/arxiv."
# A site's other paths for one thing, and the path that stands for them.
_OTHER_PATHS = {
    "biorxiv.org": (
        re.compile(r"(/content/10\.\d+/[\d.]+\d)(?:v\d+)?(?:\.full)?(?:\.pdf)?"),
        r"\1",
    ),
    "dl.acm.org": (re.compile(r"/doi/(?:abs|e?pdf|fullHtml)(/10\..+)"), r"/doi\1"),
    "gitlab.com": (re.compile(r"(/[^/]+/[^/]+)\.git"), r"\1"),
    "openreview.net": (re.compile("/pdf"), "/forum"),
    "vimeo.com": (re.compile(r"/video(/\d+)"), r"\1"),
}
_VIDEO_PATH = re.compile(r"/(?:embed|shorts|live|v)/(?!videoseries|live_stream)([\w-]+)")
_TWEET = re.compile(r"/(?:i/web|\w+)/status(?:es)?/(\d+)(?:/(?:photo|video)/\d)?")
_REDDIT_THREAD = re.compile(r"(?:/r/\w+)?/comments/(\w+)(?:/[^/]*)?")
_QUESTION = re.compile(r"/q(?:uestions)?/(\d+)(?:/[^/]*)?")


def embedded_url(url: str) -> str | None:
    """The publisher's address inside the address of an AMP cache."""
    match = _AMP_CACHE.fullmatch(url) if "amp" in url else None
    return f"https://{match[1]}" if match else None


def site_address(address: Address) -> Address:
    """The one address that stands for all those its site gives this page."""
    host = address.host
    if host in _HOST_ALIASES:
        address = address._replace(host=_HOST_ALIASES[host])
    elif host.endswith(".wikipedia.org"):
        path = address.path.replace("%2B", "+")
        return Address(host.replace(".m.", "."), path, address.parameters)
    elif host.endswith(".substack.com"):
        return _substack(address)
    elif host.endswith((".medium.com", ".blogs.nytimes.com")):
        return _article_by_path(address)
    rule = _RULES.get(address.host)
    return rule(address) if rule else address


def _article_by_path(address: Address) -> Address:
    if not _ARTICLE_PATH.search(address.path):
        return address
    choosing = [pair for pair in address.parameters if pair.startswith(("id=", "page=", "q="))]
    return address._replace(parameters=choosing)


def _arxiv(address: Address) -> Address:
    paper = _ARXIV_PAPER.fullmatch(address.path)
    return Address("arxiv.org", f"/abs/{paper[1]}", []) if paper else address


def _doi(address: Address) -> Address:
    path = unquote(address.path).lower()
    if path.startswith(_ARXIV_DOI):
        return Address("arxiv.org", f"/abs/{path.removeprefix(_ARXIV_DOI)}", [])
    return address._replace(path=path)


def _usual_path(address: Address) -> Address:
    pattern, usual = _OTHER_PATHS[address.host]
    match = pattern.fullmatch(address.path)
    return address._replace(path=match.expand(usual)) if match else address


def _github(address: Address) -> Address:
    # Owners and repositories ignore letter case; the files in them do not.
    parts = address.path.split("/", 3)
    repository = "/".join(parts[:3]).lower().removesuffix(".git")
    return address._replace(
        path="/".join([repository, *parts[3:]]),
        parameters=[pair for pair in address.parameters if pair != "tab=readme-ov-file"],
    )


def _reddit(address: Address) -> Address:
    short = "/comments" if address.host == "redd.it" else ""
    thread = _REDDIT_THREAD.fullmatch(short + address.path)
    return Address("reddit.com", f"/comments/{thread[1]}", []) if thread else address


def _stack_overflow(address: Address) -> Address:
    question = _QUESTION.fullmatch(address.path)
    return Address(address.host, f"/questions/{question[1]}", []) if question else address


def _substack(address: Address) -> Address:
    host, path = address.host, address.path
    if host == "open.substack.com" and path.startswith("/pub/"):
        publication, _, rest = path.removeprefix("/pub/").partition("/")
        host, path = f"{publication}.substack.com", f"/{rest}"
    return Address(host, path, []) if path.startswith("/p/") else address


def _tweet(address: Address) -> Address:
    tweet = _TWEET.fullmatch(address.path)
    return Address("x.com", f"/i/status/{tweet[1]}", []) if tweet else address


def _youtube(address: Address) -> Address:
    video = None
    if address.host == "youtu.be":
        video = address.path[1:]
    elif address.path == "/watch":
        video = next((pair[2:] for pair in address.parameters if pair.startswith("v=")), None)
    elif match := _VIDEO_PATH.fullmatch(address.path):
        video = match[1]
    return Address("youtube.com", "/watch", [f"v={video}"]) if video else address


_RULES: dict[str, Callable[[Address], Address]] = {
    **dict.fromkeys(_ARTICLE_BY_PATH, _article_by_path),
    **dict.fromkeys(_OTHER_PATHS, _usual_path),
    "arxiv.org": _arxiv,
    "doi.org": _doi,
    "github.com": _github,
    "redd.it": _reddit,
    "reddit.com": _reddit,
    "stackoverflow.com": _stack_overflow,
    "x.com": _tweet,
    "youtu.be": _youtube,
    "youtube.com": _youtube,
}
