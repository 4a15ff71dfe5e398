"""What a story shows of itself: the phrases that its posts share."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from techtrends.analysis.stories import phrases, reading
from techtrends.model import Document
from techtrends.preprocess.sentences import sentences
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import BLACKLIST, STOP_WORDS, base_form

_MOST_PHRASES = 10
# No phrase runs across these, any more than across the end of a sentence.
_PAUSE = re.compile(r"[:|–—]\s")
_Phrase = tuple[str, ...]


@dataclass
class SharedPhrase:
    text: str
    posts: int


def shared_phrases(posts: Sequence[Document]) -> list[SharedPhrase]:
    """Runs of words and names found in several posts, the longest and most shared first.

    A run in page text must be on two sites, or it could be one site's boilerplate.
    """
    holders: dict[_Phrase, set[int]] = defaultdict(set)
    witnesses: dict[_Phrase, set[int | str]] = defaultdict(set)
    written: dict[_Phrase, str] = {}
    for post in posts:
        title, text = reading.headline(post.title), post.model_text[: reading.TEXT_CHARACTERS]
        for passage, witness in ((title, post.id), (text, post.site or post.id)):
            for phrase, spelling in _runs(passage, is_title=passage is title):
                holders[phrase].add(post.id)
                witnesses[phrase].add(witness)
                written.setdefault(phrase, spelling)

    shared = [key for key in holders if len(holders[key]) > 1 and len(witnesses[key]) > 1]
    shared.sort(key=lambda phrase: -len(phrase) * len(holders[phrase]))
    shown: list[SharedPhrase] = []
    said: set[str] = set()
    for phrase in shared:
        if 2 * len(said.intersection(phrase)) < len(phrase) and len(shown) < _MOST_PHRASES:
            shown.append(SharedPhrase(written[phrase], len(holders[phrase])))
            said.update(phrase)
    return shown


def _runs(passage: str, is_title: bool) -> Iterator[tuple[_Phrase, str]]:
    """Every run of a title's words; of a text's, the phrases and the names."""
    for sentence, _ in sentences(_PAUSE.sub("\n", passage)):
        words = [
            word
            for word in spans(sentence)
            if word.token not in STOP_WORDS and word.token not in BLACKLIST
        ]
        bases = tuple(base_form(word.token) for word in words)
        for first, opening in enumerate(words):
            is_name = opening.start > 0
            for last, closing in enumerate(words[first : first + phrases.LONGEST], first):
                is_name = is_name and sentence[closing.start].isupper()
                if is_title or is_name or last - first + 1 >= phrases.SHORTEST:
                    yield bases[first : last + 1], sentence[opening.start : closing.end]
