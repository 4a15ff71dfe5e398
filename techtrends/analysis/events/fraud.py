"""Who is accused of a fraud. A wrong answer harms a real firm, so a doubtful one is none."""

from itertools import takewhile

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.names import kinds
from techtrends.analysis.events.sentences import Sentence, word_set
from techtrends.preprocess.words import STOP_WORDS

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
_STAFF = word_set(
    """employee engineer engineers worker staffer staffers manager seller sellers scammer scammers
    hacker hackers man men woman developer contractor vp couple"""
)
_BYSTANDERS = _STAFF | word_set(
    """employees workers staff driver drivers user users customer customers investor investors host
    trader traders partner vendor pilot"""
)
_TOP_LEADERS = word_set("ceo cfo coo founder founders cofounder boss chairman president")
_LEADERS = _TOP_LEADERS | word_set("cto cio chief executive executives exec execs director head")
# A leader does these for their own gain, and often to the firm's harm.
_PRIVATE_CRIMES = word_set(
    "insider kickback kickbacks embezzlement embezzling embezzled stealing personal"
)
_BEFORE_VICTIM = _SUFFERED | word_set(
    "defraud defrauds defrauding scamming swindling tricking misleading misled bribed bribing"
)
_ACCUSING = word_set("accuses sues alleges uncovers")
_FORMER = word_set("ex former")
_MOVED_ON = word_set("startup new venture at")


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


def may_be_accused(sentence: Sentence, span: range) -> bool:
    """No weight can outvote these rules: an accuser, a victim or a mere employer is not named."""
    words = sentence.words
    following = [word for word in words[span.stop : span.stop + 4] if word not in ("'s", "co")]
    title = list(takewhile(_may_be_in_title, following))
    if (
        sentence.word(span.start - 1) in _BEFORE_VICTIM
        or not _ACCUSING.isdisjoint(following[:1])
        or not _BYSTANDERS.isdisjoint(title)
    ):
        return False
    if _is_later_venture(sentence, span) or _is_end_of_name(sentence, span):
        return False
    leaders = _LEADERS.intersection([*title, *words[max(0, span.start - 2) : span.start]])
    if not leaders:
        return True
    is_taking = not {"taking", "took", "accepting", "exchange"}.isdisjoint(words)
    if not _PRIVATE_CRIMES.isdisjoint(words) or (is_taking and "bribes" in words):
        return False
    # News of a former leader is mostly of what they did afterwards.
    is_former = not _FORMER.isdisjoint(words[: span.stop + 2])
    is_top = not _TOP_LEADERS.isdisjoint(leaders)
    return not is_former or (is_top and _MOVED_ON.isdisjoint(words[span.stop :]))


def _may_be_in_title(word: str) -> bool:
    """Of "Acme senior engineer", and not of "Acme misled users"."""
    is_verb = word.endswith("ed") or word in _BEFORE_VICTIM or word == "misleads"
    return word.isalpha() and not (is_verb or word in STOP_WORDS or kinds().get(word) == "verb")


def _is_later_venture(sentence: Sentence, span: range) -> bool:
    """ "Ex-Acme manager charged with fraud at Initech" leaves open whether it is the victim."""
    return sentence.word(span.start - 1) == "at" and sentence.words[0] in _FORMER


def _is_end_of_name(sentence: Sentence, span: range) -> bool:
    """ "Voice of Acme CEO" is not Acme's."""
    return span.start == 2 and sentence.words[1] == "of" and sentence.words[0] not in _LEADERS
