"""Who is accused of a fraud. A wrong answer harms a real firm, so a doubtful one is none."""

from techtrends.analysis.companies.legal_names import TRADE_WORDS
from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.names import DESCRIPTIONS
from techtrends.analysis.events.roles import (
    AUXILIARIES,
    FORMER,
    LEADERS,
    OUTSIDERS,
    PREPOSITIONS,
    Party,
    Roles,
)
from techtrends.analysis.events.sentences import FIRM, Sentence, word_set

_OPPOSING = word_set(
    """detect detects detected detecting fight fights fighting combat combats combating stop stops
    stopping block blocks blocked blocking tackle tackles curb curbs anti warn warns warned warning
    victim victims uncovers uncovered exposes spots catches flags protect protects protection
    crackdown cracks bans banned removes loses lost losing targeted targeting impersonating
    preventing allowing enabling facilitating failing ignoring drops"""
)
_EXONERATING = word_set(
    """dismisses dismissed tosses tossed throws thrown overturns overturned acquitted beats wins
    falsely wrongly"""
)
# A firm that is sued over such fraud is blamed for not stopping it.
_BY_OTHERS = word_set("swap swapping card identity refund phishing romance")
_COUNTERMEASURES = word_set(
    "detection prevention protection victim victims alert alerts warning ads calls losses audit"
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
_ENDS_SUSPECT = AUXILIARIES - {"'s"} | word_set(
    "for over with in who that of found allegedly MONEY"
)
_BEFORE_FIRM = DESCRIPTIONS | {"the", "'s"}
_AFTER_FIRM = (
    DESCRIPTIONS | TRADE_WORDS | word_set(", and ( . global unit subsidiary itself offices lawsuit")
)
_AFTER_PASSIVE = PREPOSITIONS | word_set(", ( again after as and")
_OWN_DEED = (["claims", "it"], ["admits", "it"])
_BEFORE_LEADER = word_set("'s co ex former security financial finance")
_TOP_LEADERS = word_set("ceo cfo coo founder founders cofounder boss chairman president")
_STAFF = word_set(
    """employee engineer engineers worker staffer staffers manager seller sellers scammer scammers
    hacker hackers man men woman developer contractor vp couple"""
)
_BYSTANDERS = _STAFF | word_set(
    "employees workers staff driver drivers user users customer customers investor investors"
)


def is_opposed(sentence: Sentence, cue: Cue) -> bool:
    """Whether the sentence is about fighting, suffering or being cleared of the fraud."""
    before = sentence.words[sentence.clause(cue.first).start : cue.first]
    return (
        not _OPPOSING.isdisjoint(before)
        or not _EXONERATING.isdisjoint(sentence.words)
        or sentence.word(cue.first - 1) == "against"
        or (sentence.word(cue.first - 1) in _BY_OTHERS and "over" in before)
        or sentence.word(cue.last + 1) in _COUNTERMEASURES
        or (cue.text in _SUFFERED and sentence.word(cue.last + 1) in ("of", "out", "by"))
    )


def is_corporate(sentence: Sentence) -> bool:
    """Where no firm is named as the accused: whether it is a firm's fraud at all."""
    return _STAFF.isdisjoint(sentence.words)


def accused(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    suspects = _suspects(roles, cue)
    victims = roles.object(cue.last, guess=False) if cue.role == "subject" else []
    if sentence.word(cue.last + 1) in ("against", "on"):
        victims = roles.object(cue.last + 1, guess=False)
    # "Auditor fined over Acme fraud": the fraud is not the suspect's own.
    owners = [roles.party(cue.first - 1)] if cue.first - 1 in sentence.firms else []
    if cue.role == "noun" and sentence.word(cue.last + 1) == "at":
        owners = roles.object(cue.last + 1)
    if cue.role == "noun" and owners:
        suspects = [party for party in suspects if party.name == owners[0].name]
    return [party for party in suspects if party not in victims]


def _suspects(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    words, clause = sentence.words, sentence.clause(cue.first)
    before = [word for word in words[clause.start : cue.first] if word not in AUXILIARIES]
    if not before and words[clause.start - 1 : clause.start + 1] in _OWN_DEED:
        return _called_it(roles, clause.start)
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
        # "Acme accused me of fraud"
        is_active |= word in ("accused", "sued") and words[place + 1] not in _AFTER_PASSIVE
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


def _called_it(roles: Roles, pronoun: int) -> list[Party]:
    """ "Acme to pay $20M over claims it misled", but not "Acme sues rival, claims it misled"."""
    sentence = roles.sentence
    between = sentence.words[1:pronoun]
    is_target = _ACCUSES.isdisjoint(between) and not _STANDS_ACCUSED.isdisjoint(between)
    opens = (
        sentence.words[0] == FIRM and sentence.words[1] in AUXILIARIES - {"'s"} | _STANDS_ACCUSED
    )
    return [roles.party(0)] if is_target and opens else []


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
    if leaders and _has_moved_on(sentence, phrase):
        return []
    if leaders and len(firms) == 1:
        return [roles.party(firms[0])] if _is_led_by(sentence, firms[0], leaders) else []
    if leaders and not firms:
        return _unknown_led_by(roles, leaders, phrase.start)
    if must_lead:
        return []
    if not firms:
        return _unknown(roles, phrase)
    is_head = firms[0] == phrase.start or sentence.words[firms[0] - 1] in _BEFORE_FIRM
    # "Airbnb host" and "Forbes 30 under 30 inductee" are people.
    rest = sentence.words[firms[0] + 1 : phrase.stop]
    is_whole = not rest or rest[0] in _AFTER_FIRM or rest[:2] == ["'s", FIRM]
    return roles.first_in(phrase) if is_head and is_whole else []


def _has_moved_on(sentence: Sentence, phrase: range) -> bool:
    """ "Ex-Acme executive charged": such news is mostly of what they did after Acme."""
    words = sentence.words[phrase.start : phrase.stop]
    if FORMER.isdisjoint(words) or "and" in words:
        return False
    rest = sentence.words[phrase.stop :]
    return _TOP_LEADERS.isdisjoint(words) or not {"startup", "new", "venture"}.isdisjoint(rest)


def _is_led_by(sentence: Sentence, firm: int, leaders: list[int]) -> bool:
    """ "Acme's ex-CEO", "CEO of Acme" and "Acme and its CEO"; not "CEO of X, an Acme partner"."""
    if firm < leaders[0]:
        between = sentence.words[firm + 1 : leaders[0]]
        return _BEFORE_LEADER.issuperset(between) or between[0] in (",", "and")
    between = sentence.words[leaders[0] + 1 : firm]
    return "," not in between and sentence.word(firm + 1) not in OUTSIDERS


def _unknown_led_by(roles: Roles, leaders: list[int], start: int) -> list[Party]:
    # "Voice of America CEO" is not Voice's, nor America's.
    if "of" in roles.sentence.words[start : leaders[0]]:
        return []
    found = roles.before_leader(leaders[0], start)
    if not found and roles.sentence.word(leaders[-1] + 1) == "of":
        return roles.coined(roles.object(leaders[-1] + 1))
    return found


def _unknown(roles: Roles, phrase: range) -> list[Party]:
    """People stand accused more often than firms, so the name must be plainly a firm's."""
    sentence = roles.sentence
    found = roles.guess_name(phrase[-1], phrase.start)
    if not found:
        return []
    before = sentence.written(phrase.start, phrase[-1]).removesuffix(found[0].name).lower()
    if before.strip().endswith(tuple(DESCRIPTIONS)):
        return found
    return [] if before else roles.coined(found)
