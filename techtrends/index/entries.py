"""Turning posts into what the index holds. Pure, so that it can run on every core."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import orjson

from techtrends.analysis.topics.tagger import Topics
from techtrends.index import inverted
from techtrends.index.fields import FIELDS
from techtrends.index.layers import RaggedRows
from techtrends.model import Indexable
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import base_forms
from techtrends.times import DAY

# A long page is represented in LSI by its most frequent words.
_MOST_TERMS = 256
# Keeps a phrase from matching across the end of the body and the start of the page.
_BOUNDARY = " | "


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


def term_counts(words: list[str]) -> list[tuple[str, int]]:
    counts = Counter(word for word in words if not word.isdigit())
    return counts.most_common(_MOST_TERMS) if len(counts) > _MOST_TERMS else list(counts.items())


class EntryMaker:
    def __init__(self, topics: Topics) -> None:
        self._topics = topics

    def __call__(self, batch: list[tuple[Indexable, Standing]]) -> Entries:
        documents, lengths, positions, counts = [], [], [], []
        terms: dict[str, int] = {}
        titles: list[str] = []
        for post, numbers in batch:
            fields, model_words = self._text_fields(post)
            titles.append(str(fields[inverted.TITLE]))
            fields |= self._tag_fields(post) | _number_fields(post, numbers)
            documents.append(orjson.dumps(fields).decode())
            counted = term_counts(model_words)
            lengths.append(len(counted))
            for term, count in counted:
                positions.append(terms.setdefault(term, len(terms)))
                counts.append(min(count, 255))
        rows = RaggedRows.of(
            np.array([post.id for post, _ in batch]),
            np.array(lengths),
            np.array(positions, np.int32),
            np.array(counts, np.uint8),
        )
        return Entries(documents, list(terms), rows, titles)

    def _text_fields(self, post: Indexable) -> tuple[dict[str, object], list[str]]:
        title = tokens(post.title)
        words = model_words = base_forms(title)
        fields: dict[str, object] = {
            inverted.TITLE: " ".join(title),
            inverted.TITLE_WORDS: " ".join(words),
        }
        if post.body or post.text:
            body, page = tokens(post.body), tokens(post.text)
            fields[inverted.TEXT] = " ".join(body) + _BOUNDARY + " ".join(page)
            own_words = words + base_forms(body)
            words = own_words + (post.words.split() if post.words else base_forms(page))
            model_words = words if post.text_is_good else own_words
        fields[inverted.WORDS] = " ".join(words)
        return fields, model_words

    def _tag_fields(self, post: Indexable) -> dict[str, object]:
        in_title = ["has:text"] if post.body or post.text else []
        in_title += [] if post.link else ["kind:text"]
        in_text: list[str] = []
        fields: dict[str, object] = {}
        for name, field in FIELDS.items():
            shown = set(field.values(post, self._topics))
            every = shown.union(field.values_in_text(post, self._topics))
            for value in every:
                (in_title if value in shown else in_text).append(f"{name}:{value}")
            if every and field.is_facet:
                fields[inverted.FACETS[name]] = list(field.facet(post, every))
        return fields | {inverted.TITLE_TAGS: in_title, inverted.TEXT_TAGS: in_text}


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
