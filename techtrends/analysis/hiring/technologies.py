"""Which of the topics that a job names are what it works with."""

import re

from techtrends.analysis.hiring.records import JobFacts
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.sentences import sentences
from techtrends.preprocess.tokens import tokens

# Jobs mostly name topics of these kinds as a way to apply, a customer or a founder's past.
_SERVICES = frozenset(
    {"chat", "file-sync", "forge", "mail", "music", "notes", "social", "web-search"}
)
_OF_WORK = re.compile(
    r"\b(?:experience (?:with|in|using)|familiar\w*|knowledge of|we (?:also )?use|using|stack"
    r"|tools|tooling|technologies|integrations?|apis?)\b",
    re.IGNORECASE,
)
_OF_OTHER_THINGS = re.compile(
    r"\||\b(?:apply\w*|send|e-?mail (?:me|us)|contact|reach|r[eé]sum[eé]s?|cv|linkedin|profiles?"
    r"|portfolio|interviews?|backed|investors?|\w*founde[dr]s?|customers|clients|companies|ex)\b",
    re.IGNORECASE,
)
# In words. A longer one is a misread heading, whose names are real.
_LONGEST_EMPLOYER = 3
_LINK = re.compile(r"https?://\S+")


def worked_with(named: set[str], text: str, facts: JobFacts, topics: Topics) -> set[str]:
    """A service, or a word of the employer or a place, counts only in a sentence about the work."""
    employer = tokens(facts.company or "")
    words = tokens(" ".join(facts.locations)) + employer * (len(employer) <= _LONGEST_EMPLOYER)
    # Word by word, since a firm goes on to call itself by a part of its name.
    namesakes = [name for word in words for name in topics.names_in((word,))]
    doubtful = {name.topic.id for name in namesakes if name.is_ambiguous}
    doubtful |= {topic for topic in named if not _SERVICES.isdisjoint(topics.by_id[topic].kinds)}
    sure = named - doubtful
    if sure == named:
        return named
    kept = set(sure)
    for sentence, _ in sentences(_LINK.sub(" ", text)):
        here = {name.topic.id for name in topics.names_in(tuple(tokens(sentence)))} & named
        is_of_work = not sure.isdisjoint(here) or _OF_WORK.search(sentence)
        if is_of_work and not _OF_OTHER_THINGS.search(sentence):
            kept |= here
    return kept
