"""Which firm an event is about, judged by its place beside the cue and not by its presence."""

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.names import Names
from techtrends.analysis.events.records import Party as Party
from techtrends.analysis.events.sentences import FIRM, REPORTING, Sentence, word_set

AUXILIARIES = word_set(
    """is are was were has have had will to be been being gets got just now also reportedly
    officially plans planning set agrees agreed about quietly finally said it 's they begins
    allegedly abruptly suddenly already again expected prepares preparing"""
)
LEADERS = word_set(
    """ceo cfo coo cto founder founders cofounder boss chief chairman president executive executives
    exec execs owner"""
)
PREPOSITIONS = word_set("of at by for from with in on over against to into about like than via")
# "Amazon rival Acme", "Google-backed Acme" and "Uber users" are not Amazon, Google or Uber.
OUTSIDERS = word_set(
    """backed funded rival rivals competitor challenger alternative clone killer supplier suppliers
    partner contractor contractors vendor customer customers user users seller sellers spinoff
    spinout alum alumni veteran veterans like style based powered linked owned investor critic"""
)
FORMER = word_set("ex former")
_OWNS = word_set("'s owner parent subsidiary unit maker")
_HEADLINE_VERBS = word_set("cuts closes shuts lays files posts reports loses fires acquires buys")
_PASSIVE_ENDINGS = ("ed", "bought", "sold", "stolen")
# The verbs after which a comma or "and" leaves the subject unchanged.
_SAME_SUBJECT = REPORTING | word_set(", after as while but amid following before despite")


class Roles:
    """The slots of one sentence. Each holds the firms found there, often none."""

    def __init__(self, sentence: Sentence, names: Names) -> None:
        self.sentence = sentence
        self._names = names

    def subject(self, position: int, guess: bool = True) -> list[Party]:
        """The subject of the verb at `position`; with `guess`, an unknown name will do."""
        sentence = self.sentence
        start = sentence.clause(position).start
        head = self._before_auxiliaries(position, start)
        if head < start:
            return self._inherited(start, guess)
        # "Acme sues Initech and Globex lays off 50": a conjunction after a verb starts afresh.
        for place in range(head - 1, start + 1, -1):
            if sentence.words[place] == "and" and sentence.word(place + 1) == FIRM:
                if sentence.words[place - 2] not in (",", "and"):
                    start = place + 1
                break
        if sentence.words[head] == FIRM and sentence.word(head - 1) not in PREPOSITIONS:
            return self._with_partners(head, step=-1)
        return self.first_in(range(start, head + 1)) or self.guess_name(head, start, guess)

    def object(self, position: int, guess: bool = True) -> list[Party]:
        """The firms in the noun phrase after `position`."""
        sentence = self.sentence
        first, end = position + 1, sentence.clause(position).stop
        stop = first
        while stop < end and sentence.words[stop] not in PREPOSITIONS:
            stop += 1
        found = self.first_in(range(first, stop))
        if found or not guess:
            return found
        return self._named(self._names.starting_at(sentence, first, stop))

    def after(self, position: int, *prepositions: str, guess: bool = True) -> list[Party]:
        """The firms that one of the prepositions introduces later in the clause."""
        for place in range(position + 1, self.sentence.clause(position).stop):
            if self.sentence.words[place] in prepositions:
                return self.object(place, guess)
        return []

    def owner(self, position: int) -> list[Party]:
        """The firm in "Acme's layoffs" and "Acme mass layoffs"."""
        sentence = self.sentence
        start = sentence.clause(position).start
        for place in range(position - 1, max(start, position - 4) - 1, -1):
            if sentence.words[place] in PREPOSITIONS:
                break
            if sentence.words[place] == FIRM:
                return self._with_partners(place, step=-1) if self._is_itself(place) else []
            if sentence.words[place] == "'s" and sentence.word(place - 1) != FIRM:
                return self.guess_name(place - 1, start)
        return []

    def first_in(self, places: range) -> list[Party]:
        words = self.sentence.words
        for place in places:
            if words[place] != FIRM or not self._is_itself(place):
                continue
            if place > places.start and words[place - 1] in PREPOSITIONS - {"at", "of"}:
                continue
            # "Amazon's Twitch" and "Facebook owner Meta" are about the second.
            if place + 2 in places and words[place + 1] in _OWNS and words[place + 2] == FIRM:
                place += 2
            return self._with_partners(place, step=1)
        return []

    def sole_firm(self) -> list[Party]:
        firms = self.sentence.firms
        return [self.party(place) for place in firms if len(firms) == 1 and self._is_itself(place)]

    def coined(self, parties: list[Party]) -> list[Party]:
        """For a slot that people fill as often as firms: those that cannot well be people."""
        return [party for party in parties if party.company or self._names.is_coined(party.name)]

    def coined_at(self, position: int) -> list[Party]:
        """The unknown name that begins "Acme factory"."""
        is_word = 0 <= position < len(self.sentence.words)
        return self.coined(self.guess_name(position, position)) if is_word else []

    def is_passive(self, cue: Cue) -> bool:
        sentence = self.sentence
        following = sentence.word(cue.last + 1)
        return cue.text.endswith(_PASSIVE_ENDINGS) and (
            following in PREPOSITIONS
            or following == "MONEY"
            or cue.last + 1 == sentence.clause(cue.first).stop
            or sentence.word(cue.first - 1) in ("is", "was", "been", "be", "being", "gets", "got")
        )

    def party(self, position: int) -> Party:
        return Party(
            self.sentence.firms[position].company, self.sentence.written(position, position)
        )

    def before_leader(self, position: int, start: int) -> list[Party]:
        """The unknown name in "Acme CEO" and "Acme's co-founder"."""
        while self.sentence.word(position - 1) in ("'s", "co", "ex", "former"):
            position -= 1
        while self.sentence.word(start) in FORMER:
            start += 1
        return self.guess_name(position - 1, start)

    def _is_itself(self, position: int) -> bool:
        return not self._is_outsider(position) and self.sentence.word(position - 1) not in FORMER

    def _is_outsider(self, position: int) -> bool:
        word = self.sentence.word
        following = word(position + 2) if word(position + 1) == "'s" else word(position + 1)
        return following in OUTSIDERS

    def _with_partners(self, position: int, step: int) -> list[Party]:
        """ "Apple and Samsung": the firm at `position` and those joined to it on one side."""
        word, places = self.sentence.word, [position]
        while word(position + step) == "and" and word(position + 2 * step) == FIRM:
            position += 2 * step
            if step < 0 and self.sentence.clause(position).start != position:
                break
            places.append(position)
        if position == 2 and self.sentence.words[:2] == [FIRM, ","]:
            places.append(0)
        return [self.party(place) for place in sorted(places)]

    def _before_auxiliaries(self, position: int, start: int) -> int:
        head = position - 1
        while head >= start and self.sentence.words[head] in AUXILIARIES | {"and"}:
            head -= 1
        if head >= start and self.sentence.words[head] == ")":
            while head > start and self.sentence.words[head] != "(":
                head -= 1
            head -= 1
        return head

    def _inherited(self, start: int, guess: bool) -> list[Party]:
        """The subject of a clause that has none: "Acme closes plant, lays off 50"."""
        sentence = self.sentence
        joint = sentence.word(start - 1)
        if joint in ("which", "who", "that"):
            head = start - 3 if sentence.word(start - 2) == "," else start - 2
            if sentence.word(head) == FIRM:
                return [self.party(head)]
        if joint == ":" and start == 2 and sentence.words[0] == FIRM:
            return [self.party(0)]
        if start < 2 or joint not in _SAME_SUBJECT:
            return []
        return self.opening(start - 2, guess)

    def opening(self, position: int, guess: bool = True) -> list[Party]:
        """The firms that the statement around `position` begins with."""
        sentence = self.sentence
        clause = sentence.clause(sentence.statement(position).start)
        found = self.first_in(clause[:3])
        if not found and sentence.word(clause.stop) in REPORTING | {","} and len(clause) <= 3:
            return self.guess_name(clause.stop - 1, clause.start, guess)
        if not found and sentence.word(clause.start + 1) in _HEADLINE_VERBS:
            return self.guess_name(clause.start, clause.start, guess)
        return found

    def guess_name(self, last: int, start: int, guess: bool = True) -> list[Party]:
        return self._named(self._names.ending_at(self.sentence, last, start)) if guess else []

    def _named(self, name: range | None) -> list[Party]:
        return [Party(None, self.sentence.written(name[0], name[-1]))] if name else []
