"""The slots in which each class of event keeps its firms."""

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.fraud import accused
from techtrends.analysis.events.roles import LEADERS, Party, Roles
from techtrends.analysis.events.sentences import word_set

# Verbs that a noun's subject undergoes or performs: "Acme announces layoffs".
_LIGHT_VERBS = word_set(
    """announces announced confirms confirmed plans planning begins starts reports reported posts
    posted faces facing hit suffers suffered discloses disclosed admits files filed declares
    experiences experiencing having has had under warns loses wins stage stages vote votes go
    goes gets"""
)
_BELONGINGS = word_set(
    "workers employees staff drivers data warehouse factory plant shares stock sales"
)
_SHARES = word_set("stake majority part parts assets")
_OF_PLACE = ("at", "of", "in", "hit", "hits", "against", "on")


def parties(roles: Roles, name: str, cue: Cue) -> list[Party]:
    """The firms that an event is about, the one most concerned first."""
    found = _BY_CLASS.get(name, _affected)(roles, cue)
    if not found and name != "fraud":
        found = _leading_name(roles, cue)
    return list(dict.fromkeys(found))


def _leading_name(roles: Roles, cue: Cue) -> list[Party]:
    """An unknown name in "Acme goes bankrupt" and "Acme workers strike"."""
    sentence = roles.sentence
    start = sentence.clause(cue.first).start
    for place in range(start + 1, min(cue.first, start + 4)):
        if sentence.words[place] in _LIGHT_VERBS | _BELONGINGS:
            is_whole = sentence.written(start, start)[0].isupper()
            return roles.guess_name(place - 1, start) if is_whole else []
    return []


def _affected(roles: Roles, cue: Cue) -> list[Party]:
    if cue.role == "noun":
        return _of_noun(roles, cue)
    if cue.role == "object" and not roles.is_passive(cue):
        return roles.object(cue.last, guess=False) or roles.after(cue.last, "from")
    return roles.subject(cue.first) or _same_subject(roles, cue)


def _same_subject(roles: Roles, cue: Cue) -> list[Party]:
    """ "Acme cleans house, looks to trim staff" and "Acme warns as revenue drops"."""
    sentence = roles.sentence
    clause = sentence.clause(cue.first)
    is_another = any(
        sentence.written(place, place)[0].isupper() for place in range(clause.start, cue.first)
    )
    return [] if is_another else _only_firm(roles, cue)


def _layoffs(roles: Roles, cue: Cue) -> list[Party]:
    found = _affected(roles, cue)
    if found or cue.role == "noun":
        return found
    # "New owner lays off half of Acme's staff" and "... 200 at Acme"
    return roles.after(cue.last, "of", "at", guess=False)


def _strike(roles: Roles, cue: Cue) -> list[Party]:
    if cue.text == "striking" and cue.last + 1 in roles.sentence.firms:
        return roles.object(cue.last)
    return _affected(roles, cue) or roles.sole_firm()


def _of_noun(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    following = sentence.word(cue.last + 1)
    if following in _OF_PLACE and (found := roles.object(cue.last + 1, guess=following == "at")):
        return found
    if following in ("hit", "hits") and (found := roles.coined(roles.object(cue.last + 1))):
        return found
    is_at_site = following == "at" and sentence.word(cue.last + 3) in _BELONGINGS
    if is_at_site and (found := roles.coined_at(cue.last + 2)):
        return found
    if found := roles.owner(cue.first):
        return found
    clause = sentence.clause(cue.first)
    for place in range(clause.start, cue.first):
        if sentence.words[place] in _LIGHT_VERBS and (found := roles.subject(place)):
            return found
    return (
        roles.after(cue.last, "at", guess=False)
        or roles.subject(cue.first, guess=False)
        or _only_firm(roles, cue)
        or _reporter(roles, clause)
    )


def _reporter(roles: Roles, clause: range) -> list[Party]:
    """An unknown name in "Acme reports $2B loss", where the verb parts the clauses."""
    verb = clause.start - 1
    is_own = roles.sentence.word(verb) in ("reports", "confirms", "admits")
    return roles.coined(roles.subject(verb)) if is_own and not roles.sentence.firms else []


def _only_firm(roles: Roles, cue: Cue) -> list[Party]:
    """ "Acme shares fall after layoffs": no other firm competes for the event."""
    is_alone = len(roles.sentence.firms) == 1
    return roles.opening(cue.first, guess=False) if is_alone else []


def _shutdown(roles: Roles, cue: Cue) -> list[Party]:
    found = _affected(roles, cue)
    if not found and cue.role == "subject":
        # "Regulators shut down Acme"
        return roles.object(cue.last, guess=False)
    return found


def _damage(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    # "Acme warns of attack on banks": the victim follows, and is not who tells of it.
    end = cue.last + (sentence.word(cue.last + 1) == "attack")
    if sentence.words[end].endswith("attack") and sentence.word(end + 1) in ("on", "against"):
        return roles.coined(roles.object(end + 1)) or _own_report(roles, cue)
    if cue.text in ("exposed", "exposes", "exposing", "leaked", "leaks"):
        return roles.subject(cue.first, guess=False) or roles.object(cue.last, guess=False)
    if cue.text in ("hackers", "hacker"):
        victim = roles.first_in(range(cue.last + 1, sentence.clause(cue.first).stop))
        if not victim and sentence.word(cue.last + 1) in ("breach", "breached", "hit"):
            victim = roles.object(cue.last + 1)
        return victim or roles.after(cue.last, "from", "into") or _own_report(roles, cue)
    if cue.text in ("destroys", "damages", "destroyed", "damaged") and not roles.is_passive(cue):
        return roles.object(cue.last)
    return _affected(roles, cue) or _own_report(roles, cue)


def _own_report(roles: Roles, cue: Cue) -> list[Party]:
    """ "Acme says hackers stole customer data", but not "... stole data from hospitals"."""
    words = roles.sentence.words
    is_own = not {"its", "customer", "customers", "user", "users"}.isdisjoint(words)
    firms = roles.sentence.firms
    is_own = is_own and len(firms) == 1 and "from" not in words
    return [roles.party(place) for place in firms if is_own and place < cue.first]


def _legal(roles: Roles, cue: Cue) -> list[Party]:
    """The defendant, then a firm that brings the case."""
    guess = cue.group in ("sues", "fined")
    if cue.role == "object" and roles.is_passive(cue):
        return roles.subject(cue.first, guess) + roles.after(cue.last, "by", guess=False)
    if cue.role == "object":
        target = roles.object(cue.last, guess) or roles.after(
            cue.last, "against", "into", "of", "on", "with", guess=False
        )
        if not target and cue.text in ("charges", "accuses", "probes", "investigates"):
            target = roles.coined(roles.object(cue.last))
        found = target + roles.coined(roles.subject(cue.first, guess=cue.text == "sues"))
    else:
        found = roles.after(cue.last, "against", guess=False) + _affected(roles, cue)
    sentence = roles.sentence
    return found or roles.first_in(sentence.statement(cue.first)) or roles.sole_firm()


def _acquisition(roles: Roles, cue: Cue) -> list[Party]:
    """The buyer, then what it buys."""
    if cue.role == "noun":
        target = roles.after(cue.last, "of", "for", "with", "in")
        buyer = roles.after(cue.last, "by", "from") or roles.opening(cue.first, guess=False)
        return buyer + roles.owner(cue.first) + target
    subject = roles.subject(cue.first)
    if cue.group == "sells":
        return roles.after(cue.last, "to") + roles.object(cue.last, guess=False) + subject
    if cue.group == "merge":
        return subject + roles.after(cue.last, "with")
    if cue.group == "joins":
        return (roles.object(cue.last) or roles.after(cue.last, "with")) + subject
    if roles.is_passive(cue):
        return roles.after(cue.last, "by") + subject
    if not _SHARES.isdisjoint(roles.sentence.words[cue.last : cue.last + 4]):
        return subject + roles.after(cue.last, "in", "of")
    return subject + roles.object(cue.last)


def _launch(roles: Roles, cue: Cue) -> list[Party]:
    sentence = roles.sentence
    if sentence.word(cue.last + 1) == "hn":
        return roles.object(cue.last + 2) if sentence.word(cue.last + 3) else []
    if cue.group == "introducing" and cue.first == sentence.statement(cue.first).start:
        # "Introducing Amazon Corretto", but not "Introducing Acme for Slack".
        is_branded = cue.last + 1 in sentence.firms
        return roles.object(cue.last, guess=False) if is_branded else []
    if roles.is_passive(cue) and (maker := roles.after(cue.last, "by", guess=False)):
        return maker
    # What is "released" or "now available" is the product, whose name is not a firm's.
    has_object = cue.last + 1 < sentence.clause(cue.first).stop and not roles.is_passive(cue)
    return roles.subject(cue.first, has_object and cue.group not in ("now_available", "new"))


def _management(roles: Roles, cue: Cue) -> list[Party]:
    """People's names look like unknown firms', so one is guessed only where the role is plain."""
    sentence = roles.sentence
    is_by_firm = cue.group in ("appoints", "ousts") and not roles.is_passive(cue)
    if is_by_firm and (found := roles.subject(cue.first, guess=cue.text.endswith("s"))):
        return found
    if cue.text.startswith("join") and (found := roles.coined(roles.object(cue.last))):
        return found
    clause = sentence.clause(cue.first)
    return (
        roles.first_in(range(clause.start, cue.first))
        or roles.object(cue.last, guess=False)
        or roles.after(cue.last, "from", "at", "of", "to", guess=False)
        or roles.first_in(sentence.statement(cue.first))
        or roles.sole_firm()
        or _before_title(roles, clause)
    )


def _before_title(roles: Roles, clause: range) -> list[Party]:
    """An unknown name in "Acme CEO resigns" and "... steps down as CEO of Acme"."""
    titles = [place for place in clause if roles.sentence.words[place] in LEADERS]
    if titles and (found := roles.before_leader(titles[0], clause.start)):
        return found
    words = roles.sentence.words
    for place in range(clause.start, len(words) - 2):
        if words[place] in LEADERS and words[place + 1] == "of":
            return roles.object(place + 1)
    return []


_BY_CLASS = {
    "layoffs": _layoffs,
    "strike": _strike,
    "shutdown": _shutdown,
    "damage": _damage,
    "fraud": accused,
    "legal": _legal,
    "acquisition": _acquisition,
    "launch": _launch,
    "management": _management,
}
