"""Whether a sentence states that an event happened, or only asks, fears, denies or recalls it.

These are rules and not weights, so that no strength of the other words can outvote them.
"""

from collections.abc import Sequence

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.records import Party
from techtrends.analysis.events.sentences import FIRM, PREPOSITIONS, Sentence, word_set

_ESSAY_OPENERS = word_set("how why what whether should could would does did is are can if")
_BEFORE_ASKED_FIRM = word_set("will has have was were when")
_NOT_NEWS = word_set("ask show")
_NEGATIONS = word_set("not no never without nor")
_DENIALS = word_set(
    """denies deny denied denying refutes disputes debunks rejects rejected spurns spurned
    avoids avoid avoided averts avert prevent prevents refuses refused cleared acquitted"""
)
_DOUBTS = word_set(
    """might could would should if whether unless rumor rumors rumour rumours rumored rumoured
    considering considers consider mulls mulling weighs weighing explores exploring explore eyes
    eyeing talks threatens threaten threatened threatening urges urged urge wants tried
    speculation possible potential possibly"""
)
_RETRACTIONS = word_set(
    """rumor rumors rumour rumours talks averted avoided unfounded untrue hoax fears speculation
    postponed rumored rumoured denied unlikely"""
)
_CLOSING_DENIALS = word_set("denies denied deny untrue unfounded hoax")
_VIOLENCE = word_set(
    "hackers drone drones missile missiles military lightning kill kills killed killing dead"
)
_LABOUR = word_set(
    """worker workers employee employees staff staffers union unions guild drivers couriers riders
    pilots attendants machinists mechanics engineers developers contractors moderators writers
    actors teachers nurses baristas dockworkers labor labour pay wages general sympathy
    journalists editors reporters doctors crew testers artists teamsters uaw unionized courier
    truckers pharmacists nationwide"""
)
_OTHER_STRIKES = word_set("air bird copyright dmca three rent debt climate data buyer buyers")
_STRUCK = word_set("deal deals agreement partnership gold price prices balance fear")
# "Acme fires worker who led strike" reports the firing.
_RECALLED = word_set("led organized organizing organizer organizers organised")
_BUSINESSES = word_set(
    """business businesses unit units division divisions arm subsidiary operations assets brand
    brands shares holdings company startup studio team we itself to"""
)
_BEFORE_MONTH = word_set("on in by of from until since last next this early late")
_LOOKING_BACK = word_set("ago previously formerly once anniversary")


def is_news(sentence: Sentence) -> bool:
    words = sentence.words
    if words[0] in _ESSAY_OPENERS or (words[0] in _NOT_NEWS and sentence.word(1) == "hn"):
        return False
    if words[0] in _BEFORE_ASKED_FIRM and sentence.word(1) == FIRM:
        return False
    # "(2014)" marks an old article, whose event would be filed under the day it was reposted.
    return not (sentence.word(len(words) - 3) == "(" and words[-2:] == ["YEAR", ")"])


def is_asserted(sentence: Sentence, name: str, cue: Cue) -> bool:
    words = sentence.words
    statement, clause = sentence.statement(cue.first), sentence.clause(cue.first)
    if sentence.word(statement.stop) == "?" or words[statement.start] in ("how", "why"):
        return False
    # What "denies that" or "denies reports" introduces stays under the denial.
    is_reported = sentence.word(clause.start - 1) in ("that", "reports", "claims")
    start = statement.start if is_reported else clause.start
    before = words[start : cue.first]
    if "may" in before and not _is_month(sentence, start + before.index("may")):
        return False
    if not _DOUBTS.isdisjoint(before):
        return False
    if name == "strike" and not _is_labour(sentence, cue):
        return False
    if cue.text == "hackers" and sentence.word(cue.first - 1) in ("sues", "sue", "sued"):
        return False
    if name == "legal" and cue.group != "sues":
        # A court that denies or will not hear a claim has still ruled on it.
        return True
    return (
        _NEGATIONS.isdisjoint(before[-4:])
        and _DENIALS.isdisjoint(before)
        and _RETRACTIONS.isdisjoint(words[cue.last + 1 : cue.last + 4])
        and _CLOSING_DENIALS.isdisjoint(words[cue.last + 1 :][-3:])
    )


def is_a_deal(sentence: Sentence, cues: list[Cue], parties: Sequence[Party]) -> bool:
    """People join firms too, and firms sell goods, so what changes hands must be a business."""
    roles, groups = {party.role for party in parties}, {cue.group for cue in cues}
    if groups == {"joins"}:
        subject = sentence.words[: cues[0].first]
        is_firm = "of" not in subject and not roles.isdisjoint(("target", "partner"))
        return is_firm or not _BUSINESSES.isdisjoint(subject)
    if groups == {"sells"} and roles == {"seller"}:
        sold = sentence.words[cues[-1].last + 1 :]
        return not (sold and _BUSINESSES.isdisjoint(sold))
    return True


def is_background(sentence: Sentence, cue: Cue) -> bool:
    """In an article: "Acme, which bought Initech last year, ..." is not today's news."""
    clause = sentence.clause(cue.first)
    words = sentence.words[clause.start : clause.stop]
    pairs = set(zip(words, words[1:], strict=False))  # noqa: RUF007
    return (
        sentence.word(clause.start - 1) in ("which", "who", "whose", "since", "when")
        or not _LOOKING_BACK.isdisjoint(words)
        or not pairs.isdisjoint([("in", "YEAR"), ("last", "year")])
        or (sentence.word(0) == "in" and "YEAR" in sentence.words[1:3])
    )


def _is_labour(sentence: Sentence, cue: Cue) -> bool:
    """Most strikes in the news are blows and bargains, so the labour sense needs evidence."""
    before, after = sentence.word(cue.first - 1), sentence.word(cue.last + 1)
    if not _RECALLED.isdisjoint(sentence.words[max(0, cue.first - 4) : cue.last + 2]):
        return False
    if not cue.text.startswith(("strik", "walk")):
        return True
    # "strike content licensing deal", but "strike over pay deal"
    reach = 1 if after in PREPOSITIONS else 5
    if cue.text.startswith("strik") and (
        before in _OTHER_STRIKES
        or after in ("a", "an", "MONEY")
        or not _STRUCK.isdisjoint(sentence.words[cue.last + 1 : cue.last + reach])
        or not _VIOLENCE.isdisjoint(sentence.words)
    ):
        return False
    is_at_firm = cue.last + 2 in sentence.firms and after in ("at", "hits")
    # "Acme strike" is a noun, and "Acme strikes" a verb.
    is_of_firm = before == FIRM and cue.text != "strikes"
    return is_at_firm or is_of_firm or not _LABOUR.isdisjoint(sentence.words)


def _is_month(sentence: Sentence, position: int) -> bool:
    return sentence.word(position - 1) in _BEFORE_MONTH or sentence.word(position + 1) in (
        "NUMBER",
        "YEAR",
    )
