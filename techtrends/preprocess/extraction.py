"""From a page, fetched or imported, to its text and a verdict on it."""

import warnings
from dataclasses import dataclass, replace

from techtrends.preprocess import metadata
from techtrends.preprocess.language import language_of
from techtrends.preprocess.markup import parse, printable, text_of
from techtrends.preprocess.quality import GOOD_QUALITY, quality_of
from techtrends.preprocess.time_limit import OutOfTime, time_limit
from techtrends.preprocess.walls import has_own_prose, wall_cause

# Importing trafilatura warns about its downloader, which is never used.
warnings.filterwarnings("ignore", "SOCKS support")

LONGEST_HTML = 20_000_000
MOST_ELEMENTS = 100_000
LONGEST_TEXT = 1_000_000
_SHORT_TEXT = 200

FAILURES = {
    "blocked": "the site answered with a block page",
    "cookie_wall": "the page is a cookie wall",
    "login_wall": "the page asks for a login or a subscription",
    "needs_script": "the page shows nothing without JavaScript",
    "error_page": "the page is an error page",
    "empty": "the page has no text",
    "too_large": "the page is too large",
    "timeout": "the page took too long to read",
    "unreadable": "the page could not be parsed",
}


@dataclass(frozen=True, slots=True)
class Extraction:
    """Either a `failure`, which is a key of FAILURES, or the rest."""

    failure: str | None = None
    text: str = ""
    title: str | None = None
    image: str | None = None
    language: str | None = None
    quality: float = 0.0

    @property
    def length(self) -> int:
        return len(self.text)

    @property
    def is_good(self) -> bool:
        return self.quality >= GOOD_QUALITY


def judge(text: str, title: str = "") -> Extraction:
    """The verdict on a text that was extracted already, here or elsewhere."""
    text = printable(text[:LONGEST_TEXT])
    if not text or text.isspace():
        return Extraction("empty")
    if cause := wall_cause(text, title):
        return Extraction(cause)
    return Extraction(None, text, title or None, None, language_of(text), quality_of(text))


def extract(html: str, url: str, seconds: float = 20) -> Extraction:
    """Never raises for a page's sake: one that cannot be read comes back as a failure."""
    if len(html) > LONGEST_HTML or html.count("<") > 2 * MOST_ELEMENTS:
        return Extraction("too_large")
    # Slow to import, and not needed where every page comes as text.
    from techtrends.preprocess.article import article_text

    try:
        with time_limit(seconds):
            root = parse(html)
            meta = metadata.declared(root)
            title = metadata.title_of(root, meta)
            image = metadata.lead_image(root, meta, url)
            text = article_text(root, title)
            # An extractor may keep a harmless corner of a wall, so the whole page is judged too.
            is_scrap = len(text) < _SHORT_TEXT and not has_own_prose(text)
            if is_scrap and (cause := wall_cause(text_of(parse(html)), title)):
                return Extraction(cause)
    except OutOfTime:
        return Extraction("timeout")
    except Exception:
        return Extraction("unreadable")
    verdict = judge(text, title)
    return verdict if verdict.failure else replace(verdict, image=image)
