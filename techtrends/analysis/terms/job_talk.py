"""A sample of jobs. Most of their words are the form that each fills in, and so no terms."""

import math
import re

from techtrends.analysis.hiring.gazetteer import gazetteer
from techtrends.analysis.hiring.heading import TERMS_OF_WORK
from techtrends.analysis.hiring.places import places_in
from techtrends.analysis.hiring.roles import ROLE_FIELDS, ROLE_NOUNS
from techtrends.analysis.terms.corpus import spread
from techtrends.analysis.terms.talk import Talk
from techtrends.analysis.terms.titles import Words
from techtrends.preprocess.words import STOP_WORDS

_FORM = TERMS_OF_WORK | ROLE_NOUNS | ROLE_FIELDS | STOP_WORDS
_FORM |= {"series", "seed", "founding", "inc", "labs", "key", "responsibilities", "requirements"}
# Sums, days a week and years of experience.
_FIGURE = re.compile(r"[\d.]+[kmx]?")
_JOBS_READ = 12
# In characters.
_PLACE_REACH = 20


class JobTalk(Talk):
    def is_term(self, words: Words, links: float = math.inf, expected: float = 0) -> bool:
        """Places, pay and ways of working have fields of their own."""
        tokens = self.vocabulary.spell(words)
        if _FORM.issuperset(tokens) or _FIGURE.fullmatch(tokens[0]):
            return False
        if not super().is_term(words, links, expected):
            return False
        if self.reporter.spellings.topic(words):
            return True
        # A job's title gives Success and Marketing the capitals of a name.
        if len(words) == 1 and self.vocabulary.is_common[words[0]]:
            return False
        # Jobs are full of lists, and neighbours in "Python, C++" or "NYC | Hybrid" are no phrase.
        unbroken = re.compile(rf"(?<!\w){'[ -]'.join(map(re.escape, tokens))}(?!\w)", re.IGNORECASE)
        read = spread(self.titles.ids[self.titles.holding(words)], _JOBS_READ).tolist()
        uses = filter(None, (unbroken.search(self._said[each].text) for each in read))
        return 2 * sum(not _touches_a_place(use) for use in uses) > len(read)


def _touches_a_place(use: re.Match[str]) -> bool:
    first = max(use.start() - _PLACE_REACH, 0)
    places = places_in(use.string[first : use.end() + _PLACE_REACH], gazetteer())
    return any(first + at.start < use.end() and use.start() < first + at.end for at in places)
