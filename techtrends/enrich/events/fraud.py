"""Who is accused of a fraud. A wrong answer harms a real firm, so a doubtful one is none."""

from techtrends.enrich.events.cues import Cue
from techtrends.enrich.events.roles import AUXILIARIES, Party, Roles
from techtrends.enrich.events.sentences import FIRM, Sentence, word_set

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
_ACCUSES = word_set(
    """charges accuses sues fines indicts convicts probes investigates investigating sentences
    accusing suing charging charge accuse sue raids finds"""
)
_STANDS_ACCUSED = word_set(
    """charged accused sued fined indicted convicted sentenced arrested jailed guilty liable faces
    facing settles settle admits admitted pleads plead pay pays investigated probed raided caught
    committed commits ran under trial"""
)
_LEADERS = word_set(
    """ceo cfo coo cto founder founders cofounder boss chief chairman president executive executives
    exec execs owner"""
)
_STAFF = word_set(
    """employee employees engineer engineers worker workers staff staffer staffers manager driver
    drivers user users customer customers seller sellers scammer scammers hacker hackers man woman
    developer contractor investor investors vp"""
)


def is_opposed(sentence: Sentence, cue: Cue) -> bool:
    """Whether the sentence is about fighting or suffering the fraud."""
    before = sentence.words[sentence.clause(cue.first).start : cue.first]
    return (
        not _OPPOSING.isdisjoint(before)
        or sentence.word(cue.first - 1) == "against"
        or sentence.word(cue.last + 1) in _COUNTERMEASURES
    )


def accused(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    suspects = _suspects(roles, cue)
    victims = roles.object(cue.last, guess=False) if cue.role == "subject" else []
    if sentence.word(cue.last + 1) == "by":
        victims = []
    elif sentence.word(cue.last + 1) in ("against", "on"):
        victims = roles.object(cue.last + 1, guess=False)
    return [party for party in suspects if party not in victims]


def _suspects(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    words = sentence.words
    if sentence.word(cue.last + 1) == "by":
        return _in_phrase(roles, range(cue.last + 2, sentence.clause(cue.first).stop)[:3])
    if cue.role == "subject" and sentence.word(cue.first - 1) not in ("for", "of", "with", "to"):
        if cue.text.endswith("ed") and sentence.word(cue.first - 1) in ("was", "were", "got"):
            return []
        clause = sentence.clause(cue.first)
        before = [word for word in words[clause.start : cue.first] if word not in AUXILIARIES]
        if before and _ACCUSES.isdisjoint(before) and _STANDS_ACCUSED.isdisjoint(before):
            return _in_phrase(roles, range(clause.start, cue.first)) if len(before) <= 4 else []
    for place in reversed(range(sentence.statement(cue.first).start, cue.first)):
        if words[place] in _ACCUSES and sentence.word(place + 1) not in ("of", "for", "over"):
            return _in_phrase(roles, range(place + 1, cue.first)[:5])
        if words[place] in _STANDS_ACCUSED and sentence.word(place - 1) not in _STANDS_ACCUSED:
            start = sentence.statement(place).start
            if _STANDS_ACCUSED.isdisjoint(words[start:place]):
                return _in_phrase(roles, range(start, place))
    if sentence.word(cue.last + 1) in ("charges", "lawsuit", "suit", "case"):
        return roles.after(cue.last, "against", guess=False)
    return []


def _in_phrase(roles: Roles, phrase: range) -> list[Party]:
    """The firm that a noun phrase names, itself or through one of its leaders."""
    sentence = roles.sentence
    words = sentence.words[phrase.start : phrase.stop]
    for limit in ("for", "over", "with", "in", "who", "that"):
        if limit in words:
            words = words[: words.index(limit)]
    phrase = phrase[: len(words)]
    if not _STAFF.isdisjoint(words):
        return []
    firms = [place for place in phrase if sentence.words[place] == FIRM]
    if not _LEADERS.isdisjoint(words) and len(firms) == 1:
        return [roles.party(firms[0])]
    return roles.first_in(phrase[:2])
