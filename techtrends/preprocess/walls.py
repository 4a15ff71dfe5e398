"""Telling a block page, cookie wall or error page from an article, even one about such things.

A wall says one of a few things to its reader, at the start of a sentence, and says little else.
An article that quotes those words has prose of its own.
"""

import re
from itertools import islice

from techtrends.preprocess.sentences import sentences

_OPENINGS = {
    "blocked": r"""
        just\ a\ moment$ | attention\ required\b | one\ more\ step$ | client\ challenge$
      | access\ (?:to\ (?:this\ \w+|\S+)\ )?(?:is\ |was\ |has\ been\ )?
        (?:denied|blocked|restricted)(?:\W.{,30})?$
      | (?:sorry,\ )?(?:you|your\ (?:ip|request|access)(?:\ address)?)(?:\ ha(?:ve|s)|'ve)
        \ been\ (?:temporarily\ )?(?:blocked|banned|denied|rate.limited)
      | you\ (?:don't|do\ not)\ have\ permission\ to | you\ are\ being\ rate.limited
      | (?:checking|verifying)\ (?:if\ the\ site\ connection|your\ browser|(?:that\ )?you\b)
      | (?:please\ |to\ continue,\ )?(?:verify|confirm|prove|making\ sure|.{,16}\ to\ confirm)
        \ (?:that\ )?you(?:\ are|'re)\ (?:a\ human|human|not\ a\ (?:ro)?bot)
      | are\ you\ a\ (?:robot|human)$ | pardon\ our\ interruption
      | request\ (?:blocked|unsuccessful)
      | (?:captcha|robot|bot|security|human)\ (?:check|verification|checkpoint)$
      | please\ (?:complete|solve)\ the\ (?:security\ check|captcha|challenge)
      | (?:our\ systems\ have|we've|we\ have)\ detected\ unusual
      | performing\ security\ verification
      | this\ website\ (?:is\ using|uses)\ a\ security\ service
      | sorry,\ we\ just\ need\ to\ make\ sure\ you | enable\ javascript\ and\ cookies
      | (?:error\ )?(?:40[13]|429|451)\W*(?:forbidden|unauthorized|too\ many\ requests|error)$
      | (?:error:\ )?the\ request\ could\ not\ be\ satisfied$
      | (?:unfortunately,\ |sorry,\ )?(?:our|this)\ (?:(?:web)?site|content)\ is\ (?:currently\ )?
        (?:un|not\ )available\ in\ (?:your\ (?:country|region)|most\ european)
      | forbidden$ | too\ many\ requests$
    """,
    "error_page": r"""
        (?:http\ )?(?:error\W*)?(?:code\ )?(?:40[04]|410|50[0234]|52\d)(?:\ error)?$
      | (?:oops\W*|sorry\W*)?(?:error\W*)?(?:\d{3}\W*)?(?:error\W*)?
        (?:(?:page|file|site|post|article)\ )?not\ found$
      | (?:\d{3}\W*)?(?:internal\ server\ error|bad\ gateway|gateway\ time-?out
        |service\ (?:temporarily\ )?unavailable|web\ server\ is\ down
        |connection\ timed\ out|origin\ is\ unreachable|application\ error)$
      | (?:oops\W*|(?:we're\ )?sorry\W*)?(?:but\ )?(?:the|this|that)\ (?:requested\ )?
        (?:page|url|article|post|content)\ (?:/\S*\ )?(?:(?:that\ )?you\S*\ (?:\w+\ ){1,4})?
        (?:was\ not\ found|(?:could\ not|couldn't|cannot|can't)\ be\ found|does(?:n't|\ not)\ exist
        |is\ no\ longer\ available|might\ have\ been\ removed)
      | (?:sorry\W*)?we\ (?:can't|couldn't|cannot|could\ not)\ find\ (?:the|that|this)\ page
      | (?:oops\W*)?something\ went\ wrong$ | this\ domain\ (?:name\ )?(?:is|may\ be)\ for\ sale
      | this\ (?:account|site|domain)\ has\ (?:been\ suspended|expired)
      | welcome\ to\ nginx$ | error\ establishing\ a\ database\ connection$
      | seite\ nicht\ gefunden$ | page\ (?:introuvable|non\ trouvée)$ | página\ no\ encontrada$
    """,
    "needs_script": r"""
        (?:please\ |you\ (?:need\ to|must)\ )?(?:enable|turn\ on)\ (?:javascript|js)\b
      | javascript\ is\ (?:not\ available|disabled|required|turned\ off)
      | (?:sorry,\ )?this\ (?:\w+\ ){1,2}(?:requires|needs)\ javascript
      | please\ (?:update|upgrade)\ your\ browser | unsupported\ browser$
    """,
    "cookie_wall": r"""
        (?:we|this\ (?:web)?site)\ (?:and\ our\ (?:\d+\ )?partners\ )?(?:uses?|stores?)\ cookies
      | we\ and\ our\ (?:\d+\ )?partners | we\ (?:value|care\ about|respect)\ your\ privacy
      | before\ you\ continue(?:$|\ to) | (?:please\ )?(?:accept|enable|allow)\ (?:all\ )?cookies
      | your\ privacy\ choices$ | cookie\ (?:consent|notice)$ | wir\ verwenden\ cookies
      | cookies\ on\ (?:this|our)\ (?:web)?site$
      | nous\ utilisons\ des\ cookies
    """,
    "login_wall": r"""
        (?:please\ |you\ must\ )?(?:sign\ in|log\ ?in|subscribe|register|create\ an?\ \w*\ ?account)
        \ to\ (?:continue|read|view|keep\ reading|unlock)
      | sign\ in\ -\ google\ accounts
      | this\ (?:post|article|content)\ is\ for\ (?:\w+\ )?subscribers
    """,
}
_OPENING = re.compile(
    "|".join(f"(?P<{cause}>{pattern})" for cause, pattern in _OPENINGS.items()), re.VERBOSE
)
# Walls that go on at length, known by how they begin.
_LONG_WALL = re.compile(
    r"""
    (?P<blocked>(?:making\ sure\ you're\ not\ a\ bot!\s+(?:loading|calculating)
      |you\ are\ seeing\ this\ because\ the\ administrator\ of\ this\ website\ has\ set\ up))
    | (?P<login_wall>subscribe\ to\ read\s*\n)
    | (?P<needs_script>enjoy\ the\ videos\ and\ music\ you\ love,\ upload\ original\ content
      |about\s*press\s*copyright\s*contact\ us\s*creators)
    """,
    re.VERBOSE,
)
# A wall's other sentences speak to the reader about the visit itself.
_SPEAKS = re.compile(r"\b(?:you|your|please|we|our|us|this (?:web)?(?:site|page))\b")
_ABOUT_THE_VISIT = re.compile(
    r"brows|cookie|javascript|captcha|block|secur|\bbots?\b|robot|human|request|access|network"
    r"|try|again|page|site\b|url\b|address|server|contact|support|privacy|consent|partner|\bads?\b"
    r"|advertis|personal|accept|reject|choice|setting|subscri|account|verif|virus|malware|search"
)
_WALL_TERMS = re.compile(
    r"ray id|rights reserved|©|trigger this block|legitimate interest|personali[sz]ed"
    r"|audience (?:measurement|research|engagement)|device (?:ids|identif)|non-essential cookies"
    r"|nothing was found|or a search|home ?page|been (?:re)?moved|moved or deleted"
    r"|browser extension|requested (?:url|resource)|try again|spam, fraud"
    # The stock pages of web servers and hosts.
    r"|server error log|configuration error|origin web server|can ?not be displayed|try logging in"
    r"|requested file|root urls|could not be served|application owner|help prevent this error"
    r"|to (?:allow|accept) cookies|cookies help us|to the eu market"
)
_STATUS = re.compile(r"\b[45]\d\d\b")
_SEPARATOR = re.compile(r"\s[|·]\s")
_LONGEST_WALL = 4000
_SAID_WITHIN_SENTENCES = 40
_SENTENCE_WORDS = 7
_PROSE_OF_AN_ARTICLE = 300
_PROSE_OF_A_JOKE = 100


def _sentences(text: str) -> list[str]:
    parts = (part.strip(" \t#*_") for part, _ in sentences(_SEPARATOR.sub("\n", text)))
    return [part for part in parts if part]


def _cause(sentence: str) -> str | None:
    match = _OPENING.match(sentence[:200].rstrip(".!?… "))
    return match.lastgroup if match else None


def _is_own_prose(sentence: str) -> bool:
    words = sentence.split()
    if not sentence.isascii() and len(sentence) > 15 * len(words) and "。" in sentence:
        return True
    if len(words) < _SENTENCE_WORDS or 4 * sum(map(str.istitle, words)) > 3 * len(words):
        return False
    sentence = sentence.lower()
    return not (
        _cause(sentence)
        or _WALL_TERMS.search(sentence)
        or (_SPEAKS.search(sentence) and _ABOUT_THE_VISIT.search(sentence))
    )


def has_own_prose(text: str) -> bool:
    return any(map(_is_own_prose, _sentences(text)))


def wall_cause(text: str, title: str = "") -> str | None:
    """What kind of wall the text is, or None for a page with something to say."""
    start = text[:_LONGEST_WALL].replace("’", "'")
    if known := _LONG_WALL.match(start.lower().lstrip("# \n")):
        return known.lastgroup
    if len(text) > _LONGEST_WALL:
        return None
    body = _sentences(start)
    headings = _sentences(title.replace("’", "'"))
    said = islice(headings + body, _SAID_WITHIN_SENTENCES)
    causes = set(filter(None, (_cause(sentence.lower()) for sentence in said)))
    if not causes:
        return None
    prose = [len(sentence) for sentence in body if len(sentence.split()) >= _SENTENCE_WORDS]
    own = sum(len(sentence) for sentence in body if _is_own_prose(sentence))
    # Under a title such as "404 Not Found", a line or two of wit is no article.
    is_status = any(_STATUS.search(part) and _cause(part.lower()) for part in headings)
    enough = min(_PROSE_OF_AN_ARTICLE, max(0.4 * sum(prose), _PROSE_OF_A_JOKE * is_status))
    if own > enough:
        return None
    return next(cause for cause in _OPENINGS if cause in causes)
