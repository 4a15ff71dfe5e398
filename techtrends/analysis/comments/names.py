"""Topics' and companies' names in one form, since prose is searched for both at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.names import Grade, Name
from techtrends.analysis.companies.senses import senses
from techtrends.analysis.topics.tagger import TopicName
from techtrends.analysis.topics.topic_file import Phrase, Topic, phrase
from techtrends.preprocess.tokens import fold, pieces
from techtrends.preprocess.words import STOP_WORDS

NameKind = Literal["topic", "company"]

# An imported name that is also an everyday word is left out: prose has too many of them.
_GRADES: dict[Grade, Grade] = {
    "distinct": "distinct",
    "usually": "usually",
    "composed": "usually",
    "seldom": "seldom",
    "rare word": "seldom",
}
_LONGEST_ACRONYM = 4


class ProseName:
    """One way to write a topic or a company."""

    def __init__(self, kind: NameKind, name: TopicName, grade: Grade) -> None:
        self.kind = kind
        self.grade = grade
        self.id = name.topic.id
        self.spelling = name.spelling
        self.words = name.words
        self.joined = " ".join(name.words)
        # What the tokens of any text that has the name must hold.
        self.core = self.joined.removeprefix("the ")
        self.key = f"{kind}/{self.id}/{self.joined}"
        self.stands_at = name.stands_at
        self.cues = {" ".join(cue) for cue in name.topic.cues}
        self.against = {" ".join(words) for words in name.topic.against}
        self.phrases_sought = [each for each in self.cues | self.against if " " in each]
        self.is_doubtful = grade != "distinct"
        # An excepted phrase can stand only where one of these is beside the name.
        self.wary_of = {word for each in name.topic.exceptions for word in each} - {*self.words}
        self.depends_on_neighbours = len(self.words) > 1 or bool(self.wary_of)
        # Several words name a company only with their capitals: "a best buy", "Great question".
        is_phrase = kind == "company" and " " in self.spelling
        self.verbatim = self.spelling.removeprefix("The ") if is_phrase else ""
        # The place of the word by which the name is looked up.
        self.anchor = max(range(len(self.words)), key=lambda place: _rarity(self.words[place]))
        self.is_uncased = self.may_be(self.words[self.anchor], self.spelling)

    def may_be(self, written: str, chunk: str) -> bool:
        """Whether the anchor, written so in this chunk, is worth a closer look."""
        if self.kind == "topic":
            return True
        if self.verbatim:
            return written in self.spelling
        if len(pieces(self.spelling)) > 1 and fold(self.spelling) not in fold(chunk):
            return False  # McDonald is not McDonald's.
        if not self.is_doubtful:
            return True
        if self.spelling.isupper() and len(self.spelling) <= _LONGEST_ACRONYM:
            return written.isupper()
        return self.grade == "usually" or not written.islower()


def _rarity(word: str) -> tuple[bool, bool, int]:
    return word not in STOP_WORDS, word not in lexicon.frequent_words(), len(word)


def topic_names(names: Iterable[TopicName]) -> Iterator[ProseName]:
    for name in names:
        yield ProseName("topic", name, "usually" if name.is_ambiguous else "distinct")


def company_names(names: Iterable[Name]) -> Iterator[ProseName]:
    kept = {
        (name.company.id, name.spelling): _GRADES[name.grade]
        for name in names
        if name.company and name.grade in _GRADES and phrase(name.spelling)
    }
    # A name does not count within another company's, nor within a phrase about something else.
    longer: dict[str, list[tuple[str, Phrase]]] = defaultdict(list)
    for owner, spelling in (*kept, *(("", other) for other in senses().other_phrases)):
        for word in (words := phrase(spelling)):
            longer[word].append((owner, words))
    for (company, spelling), grade in kept.items():
        words = phrase(spelling)
        around = min((longer[word] for word in words), key=len)
        topic = Topic(
            id=company,
            name=spelling,
            aliases=(),
            ambiguous=(),
            cues=tuple((word,) for word in senses().words_for.get(company, ())),
            against=tuple((word,) for word in senses().words_against.get(company, ())),
            exceptions=tuple(
                other for owner, other in around if owner != company and _holds(other, words)
            ),
            sites=(),
            parts=(),
        )
        is_plain_enough = grade == "usually" and " " in spelling
        yield ProseName(
            "company", TopicName(topic, spelling), "distinct" if is_plain_enough else grade
        )


def _holds(longer: Phrase, words: Phrase) -> bool:
    return longer != words and f" {' '.join(words)} " in f" {' '.join(longer)} "
