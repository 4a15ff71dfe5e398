"""All that the index needs of a comment's text."""

import re
from typing import NamedTuple

from techtrends.analysis.companies.base import linker_version
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.urls import site_of

_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)


class Reading(NamedTuple):
    # The tokens, joined by spaces.
    words: str
    topics: set[str]
    companies: set[str]
    # The hosts that it links to, as `site_of` writes them.
    sites: set[str]


def reader_edition(topics: Topics) -> str:
    """Changes whenever a reader with these topics and the same companies might read differently."""
    return f"{topics.digest}.{linker_version()}"


class CommentReader:
    """Make one for each process and keep it: it grows quicker as it meets the common words."""

    def __init__(self, topics: Topics, linker: Linker) -> None:
        self._topics = topics
        self._linker = linker

    def read(self, text: str) -> Reading:
        sites = {site_of(address.rstrip(".,;:!?)]'*")) for address in _ADDRESS.findall(text)}
        prose = _ADDRESS.sub(" ", text)
        _, mentions = self._linker.link("", prose)
        companies = {mention.company for mention in mentions if mention.company}
        return Reading(
            " ".join(tokens(text)), self._topics.tag(prose), companies, set(filter(None, sites))
        )
