"""Turning posts into what the index holds. Pure, so that it can run on every core."""

import math
from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np
import orjson

from techtrends.analysis.topics.tagger import Topics
from techtrends.index import inverted, wording
from techtrends.index.fields import FIELDS
from techtrends.index.inverted import TOPIC_MARK
from techtrends.index.layers import RaggedRows
from techtrends.model import Indexable
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import BLACKLIST, base_forms
from techtrends.times import DAY

# A long page is represented in LSI by its most frequent words.
_MOST_TERMS = 256
# Keeps a phrase from matching across the end of the body and the start of the page.
_BOUNDARY = " | "
# A text dwells on a word that it uses once in this many words, twice in four times as many, and
# so on.
_SHORT_TEXT = 100


class Standing(NamedTuple):
    """What only the writer, which sees every post, can work out."""

    month: int
    stratum: int
    popularity: float | None


class Entries(NamedTuple):
    documents: list[str]
    # Each post's count of each term, as positions in `terms`.
    terms: list[str]
    term_counts: RaggedRows
    # Each title's tokens, joined by spaces.
    titles: list[str]
    wording: RaggedRows


def term_counts(words: list[str]) -> list[tuple[str, int]]:
    terms = [word for word in words if not word.isdigit()]
    # Few titles repeat a word, and a Counter is slow to make.
    if len(terms) <= _MOST_TERMS and len(set(terms)) == len(terms):
        return [(term, 1) for term in terms]
    counts = Counter(terms)
    return counts.most_common(_MOST_TERMS) if len(counts) > _MOST_TERMS else list(counts.items())


class _Text:
    """A post's tokens and base forms."""

    def __init__(self, post: Indexable, topics: list[str]) -> None:
        self.title = tokens(post.title)
        self._body, self._page = (tokens(text) if text else [] for text in (post.body, post.text))
        in_title, in_body = base_forms(self.title), base_forms(self._body)
        # In a title, HTTPS or HTML is a subject and no piece of an address.
        self.title_words = in_title + [word for word in self.title if word in BLACKLIST] + topics
        self.text_words = in_body + (post.words.split() if post.words else base_forms(self._page))
        self._trusted = self.text_words if post.text_is_good else in_body
        self.model_words = in_title + self._trusted

    def fields(self) -> dict[str, object]:
        in_title = " ".join(self.title_words)
        fields: dict[str, object] = {inverted.TITLE: " ".join(self.title)}
        fields |= dict.fromkeys((inverted.TITLE_WORDS, inverted.WORDS, inverted.SUBJECTS), in_title)
        if self._body or self._page:
            often = math.sqrt(len(self._trusted) / _SHORT_TEXT)
            dwelt_on = [word for word, count in Counter(self._trusted).items() if count >= often]
            fields[inverted.TEXT] = " ".join(self._body) + _BOUNDARY + " ".join(self._page)
            fields[inverted.WORDS] = " ".join([in_title, *self.text_words])
            fields[inverted.SUBJECTS] = " ".join([in_title, *dwelt_on])
        return fields


class EntryMaker:
    def __init__(self, topics: Topics) -> None:
        self._topics = topics

    def __call__(self, batch: list[tuple[Indexable, Standing]]) -> Entries:
        documents, lengths, positions, counts = [], [], [], []
        terms: dict[str, int] = {}
        titles: list[str] = []
        coded: list[list[int]] = []
        for post, numbers in batch:
            fields, title_tags = self._tag_fields(post)
            text = _Text(post, sorted(tag for tag in title_tags if tag.startswith(TOPIC_MARK)))
            titles.append(" ".join(text.title))
            coded.append(wording.codes(text.title_words, text.text_words))
            documents.append(
                orjson.dumps(text.fields() | fields | _number_fields(post, numbers)).decode()
            )
            counted = term_counts(text.model_words)
            lengths.append(len(counted))
            for term, count in counted:
                positions.append(terms.setdefault(term, len(terms)))
                counts.append(count)
        ids = np.array([post.id for post, _ in batch])
        capped = np.minimum(counts, 255).astype(np.uint8)
        rows = RaggedRows.of(ids, np.array(lengths), np.array(positions, np.int32), capped)
        in_order = RaggedRows.of(
            ids, np.array([*map(len, coded)]), np.fromiter(chain.from_iterable(coded), np.uint32)
        )
        return Entries(documents, list(terms), rows, titles, in_order)

    def _tag_fields(self, post: Indexable) -> tuple[dict[str, object], list[str]]:
        """The fields, and the tags that the title shows."""
        in_title = ["has:text"] if post.body or post.text else []
        in_title += [] if post.link else ["kind:text"]
        in_text: list[str] = []
        fields: dict[str, object] = {}
        topics = self._topics
        for name, field in FIELDS.items():
            values, more = field.values(post, topics), field.values_in_text(post, topics)
            if not (values or more):
                continue
            shown = set(values)
            every = shown.union(more)
            for value in every:
                (in_title if value in shown else in_text).append(f"{name}:{value}")
            if every and field.is_facet:
                fields[inverted.FACETS[name]] = list(field.facet(post, every))
        return fields | {inverted.TITLE_TAGS: in_title, inverted.TEXT_TAGS: in_text}, in_title


def _number_fields(post: Indexable, numbers: Standing) -> dict[str, object]:
    popularity = numbers.popularity
    rank = 0 if popularity is None else 1 + round(popularity * 10**6)
    fields: dict[str, object] = {
        "id": post.id,
        "day": post.time // DAY,
        "month": numbers.month,
        "stratum": numbers.stratum,
        "by_date": post.time << inverted.ID_BITS | post.id,
        "by_popularity": rank << inverted.ID_BITS | post.id,
        "popularity": popularity or 0.0,
        "prior": 0.5 if popularity is None else popularity,
    }
    if post.votes is not None:
        fields["votes"] = post.votes
    return fields
