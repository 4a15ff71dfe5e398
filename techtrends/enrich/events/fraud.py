"""Who is accused of a fraud. A wrong answer harms a real firm, so a doubtful one is none."""

from techtrends.enrich.events.cues import Cue
from techtrends.enrich.events.names import DESCRIPTIONS
from techtrends.enrich.events.roles import AUXILIARIES, LEADERS, Party, Roles
from techtrends.enrich.events.sentences import Sentence, word_set

_UNNAMED_THRESHOLD = 0.9
_OPPOSING = word_set(
    """detect detects detected detecting fight fights fighting combat combats combating stop stops
    stopping block blocks blocked blocking tackle tackles curb curbs anti warn warns warned warning
    victim victims uncovers uncovered exposes spots catches flags protect protects protection
    crackdown cracks bans banned removes loses lost losing targeted targeting impersonating
    preventing allowing enabling facilitating failing ignoring"""
)
_COUNTERMEASURES = word_set(
    "detection prevention protection victim victims alert alerts warning ads calls losses"
)
_SUFFERED = word_set("defrauded scammed swindled duped tricked cheated")
_ACCUSES = word_set(
    """charges accuses sues fines indicts convicts probes investigates investigating sentences
    accusing suing charging charge accuse sue raids finds"""
)
_STANDS_ACCUSED = word_set(
    """charged accused sued fined indicted convicted sentenced arrested jailed guilty liable faces
    facing settles settle admits admitted pleads plead pay pays investigated probed raided caught
    committed commits ran under trial"""
)
# A firm is not arrested: such a name is a person's, as in "McAfee jailed".
_PERSONAL = word_set("arrested jailed sentenced")
_ENDS_SUSPECT = AUXILIARIES - {"'s"} | word_set("for over with in who that of found allegedly")
_BEFORE_FIRM = DESCRIPTIONS | {"the", "'s"}
_STAFF = word_set(
    """employee engineer engineers worker staffer staffers manager seller sellers scammer scammers
    hacker hackers man men woman developer contractor vp"""
)
_BYSTANDERS = _STAFF | word_set(
    "employees workers staff driver drivers user users customer customers investor investors"
)


def is_opposed(sentence: Sentence, cue: Cue) -> bool:
    """Whether the sentence is about fighting or suffering the fraud."""
    before = sentence.words[sentence.clause(cue.first).start : cue.first]
    return (
        not _OPPOSING.isdisjoint(before)
        or sentence.word(cue.first - 1) == "against"
        or sentence.word(cue.last + 1) in _COUNTERMEASURES
        or (cue.text in _SUFFERED and sentence.word(cue.last + 1) in ("of", "out", "by"))
    )


def is_corporate(sentence: Sentence, confidence: float) -> bool:
    """Where no firm is named as the accused: whether it is a firm's fraud at all."""
    if not _STAFF.isdisjoint(sentence.words):
        return False
    return confidence >= _UNNAMED_THRESHOLD or not (LEADERS | DESCRIPTIONS).isdisjoint(
        sentence.words
    )


def accused(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    suspects = _suspects(roles, cue)
    victims = roles.object(cue.last, guess=False) if cue.role == "subject" else []
    if sentence.word(cue.last + 1) in ("against", "on"):
        victims = roles.object(cue.last + 1, guess=False)
    return [party for party in suspects if party not in victims]


def _suspects(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    words, clause = sentence.words, sentence.clause(cue.first)
    before = [word for word in words[clause.start : cue.first] if word not in AUXILIARIES]
    is_main_verb = cue.role == "subject" and not cue.text.endswith("ing")
    if is_main_verb and _ACCUSES.isdisjoint(before) and _STANDS_ACCUSED.isdisjoint(before):
        is_plain = len(before) <= 4 and not roles.is_passive(cue)
        if is_plain or sentence.word(cue.last + 1) in ("about", "to"):
            return _in_phrase(roles, range(clause.start, cue.first))
        return []
    start = sentence.statement(cue.first).start
    for place in reversed(range(start, cue.first)):
        word = words[place]
        is_active = word in _STANDS_ACCUSED and word.endswith("ed") and place + 1 in sentence.firms
        if is_active or (word in _ACCUSES and words[place + 1] not in ("of", "for", "over")):
            return _in_phrase(roles, range(place + 1, cue.first)[:5])
        if word in _STANDS_ACCUSED and _STANDS_ACCUSED.isdisjoint(words[start:place]):
            own = sentence.clause(place).start
            has_subject = own < place and sentence.word(own - 1) != ","
            phrase = range(own if has_subject else start, place)
            return _in_phrase(roles, phrase, must_lead=word in _PERSONAL)
    if sentence.word(cue.last + 1) in ("charges", "lawsuit", "suit", "case"):
        return roles.after(cue.last, "against", guess=False)
    return []


def _in_phrase(roles: Roles, phrase: range, must_lead: bool = False) -> list[Party]:
    """The firm that a noun phrase names, itself or through one of its leaders."""
    sentence = roles.sentence
    words = sentence.words[phrase.start : phrase.stop]
    for length, word in enumerate(words):
        # "CEO of Acme" goes on; "accuses Acme of" ends.
        if word in _ENDS_SUSPECT and not (word == "of" and words[length - 1] in LEADERS):
            phrase, words = phrase[:length], words[:length]
            break
    if not words or not _BYSTANDERS.isdisjoint(words):
        return []
    firms = [place for place in phrase if place in sentence.firms]
    leaders = [place for place in phrase if sentence.words[place] in LEADERS]
    if leaders and len(firms) == 1:
        return [] if roles.is_outsider(firms[0]) else [roles.party(firms[0])]
    if leaders and not firms:
        return roles.before_leader(leaders[0], phrase.start)
    if must_lead:
        return []
    if not firms:
        return roles.guess_name(phrase[-1], phrase.start)
    is_head = firms[0] == phrase.start or sentence.words[firms[0] - 1] in _BEFORE_FIRM
    return roles.first_in(phrase) if is_head else []
