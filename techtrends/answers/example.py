"""Posts like a page that is fetched for the purpose."""

import math
from collections import Counter, defaultdict
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Annotated

from techtrends.answers.listing import Listing, PostList
from techtrends.answers.parameters import Address, Matching
from techtrends.answers.request import Desk, about
from techtrends.crawler.failures import FetchError, Reason
from techtrends.effort import waiting
from techtrends.errors import Busy, InvalidInput, Unprocessable
from techtrends.index import search
from techtrends.index.snapshot import Snapshot
from techtrends.pipeline.link_reader import LinkReader
from techtrends.preprocess.extraction import FAILURES, Extraction
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import base_forms, model_words
from techtrends.workspace import Workspace

_LONGEST_TEXT = 50_000
_ERRORS = {
    Reason.BAD_ADDRESS: InvalidInput,
    Reason.PRIVATE_ADDRESS: InvalidInput,
    Reason.HOST_BUSY: Busy,
}


@dataclass
class PostsLikePage(PostList):
    title: str | None = None
    # The words that best tell this page from the indexed posts, as the page spells them.
    topics: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ExampleRequest(Listing[PostsLikePage], Matching[PostsLikePage]):
    """Fetch a page and find posts like it. Nothing is stored."""

    path = "/example"
    is_live = True

    link: Annotated[Address, about("The address of a public page.")]
    _: KW_ONLY
    topics: Annotated[int, about("How many of the page's topics to give.", ge=0, le=100)] = 10

    @property
    def subject(self) -> str:
        return f"posts like {self.link}"

    def answer(self, desk: Desk) -> PostsLikePage:
        snapshot, page = desk.snapshot, _read(desk.workspace, self.link)
        title, text = page.title or "", page.text[:_LONGEST_TEXT]
        mode, scope = self.mode("meaning", "all"), self.scope(snapshot)
        alike = self.list_of(desk, search.similar(snapshot, title, text, mode, scope))
        topics = _topics_of(snapshot, title, text, self.topics)
        return PostsLikePage(**vars(alike), title=page.title, topics=topics)


@lru_cache(maxsize=1)
def _reader(workspace: Workspace) -> LinkReader:
    """Kept, since it remembers robots.txt files and has a process running."""
    return LinkReader(workspace.settings)


def _read(workspace: Workspace, link: str) -> Extraction:
    try:
        with waiting():
            page = _reader(workspace).read(link)
    except FetchError as error:
        kind = _ERRORS.get(error.reason, Unprocessable)
        raise kind(f"The link can't be fetched: {error}") from None
    if page.failure:
        raise Unprocessable(f"The link's page can't be used: {FAILURES[page.failure]}")
    return page


def _topics_of(snapshot: Snapshot, title: str, text: str, count: int) -> list[str]:
    """A text's most telling words, each in its commonest spelling there."""
    whole = f"{title}\n{text}"
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for token, start, end in spans(whole):
        for word in base_forms([token]):
            if not word.replace(".", "").isdigit():
                spellings[word][whole[start:end]] += 1
    in_title = set(model_words(title))

    def telling(word: str) -> float:
        # A word that is used once is seldom the subject, however rare it is.
        uses = math.log(0.2 + spellings[word].total() + (word in in_title))
        return uses * snapshot.posts.rarity(word) * (1 + (word in in_title))

    best = sorted(spellings, key=telling, reverse=True)
    return [spellings[word].most_common(1)[0][0] for word in best[:count]]
