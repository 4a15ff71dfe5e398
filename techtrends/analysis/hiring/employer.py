"""Who offers a job: by the heading's order, or else by the prose and the sites that it links to."""

import re
from collections.abc import Iterator

from techtrends.analysis.companies.legal_names import short_name
from techtrends.analysis.companies.lexicon import common_words
from techtrends.analysis.hiring.heading import LINK, HeadingPart, read_part
from techtrends.analysis.hiring.roles import ROLE_FIELDS, ROLE_NOUNS
from techtrends.preprocess.words import STOP_WORDS

# In characters.
_OPENING, _NEAR_THE_TOP = 700, 200
_MOST_WORDS, _MOST_SITES = 7, 6
_LABEL = re.compile(
    r"^[\W_]*(?:\d\) |company(?: name)?: *|(?:at|join|we are|we're) )?", re.IGNORECASE
)
_AFTER_NAME = re.compile(
    r" ?[(\[]| [-–—]+ | in (?=[A-Z])|[—:]|\s\s| (?:is|are) (?:hiring|looking|an?|the)\b"
    r"|, (?!(?i:inc|llc|ltd|gmbh|corp|co|pbc|llp|lp)\b)| YC ?[SWFX]\d\d"
)
_NAME_WORD = r"(?:[A-Z]|\d+[A-Za-z]|[a-z]+(?:[A-Z]|\.[a-z]{2}))(?:[\w&+-]|\.(?=\w)){0,40}+"
_NAME = rf"{_NAME_WORD}(?: (?:(?:of|[&+]|for|de) )?{_NAME_WORD}){{0,4}}+"
_LEADING_NAME = re.compile(_NAME)
_INTRODUCED = re.compile(
    rf"(?:\b(?:[Aa]t|[Jj]oin|[Ww]e are|[Ww]e're|About|Company:)|@) ({_NAME})"
    rf"|(?:^|(?<=[\n.!?:,-] )|(?<=\n))({_NAME})(?:,? Inc\.?)?,? *(?:\([^()]{{0,80}}\) *)?"
    r"(?:is|are|has|will|seeks|needs|[a-z]+(?:ds|es|ps|ts|rs|ls))\b"
    r"|^([a-z][\w.]{2,30}) is (?:hiring|seeking|looking)"
)
_SITE = re.compile(
    r"(?:://|www\.|@)(?:[\w-]{1,40}\.){0,2}?([\w-]{2,40})\.(?:co\.|com\.)?[a-z]{2,6}(?![.-]?\w)"
)
_LEADING_SITE = re.compile(r"[\W_]{0,9}(?:https?://(?:www\.)?|www\.)([\w.-]{4,60})/? ?\|")
_NOBODY_S_SITES = frozenset(
    """example gmail google github linkedin twitter youtube lever greenhouse grnh angel jobvite
    workable ycombinator techcrunch bit goo theresumator stackoverflow jobscore wikipedia facebook
    ashbyhq recruiterbox xing wellfound taleo www""".split()  # noqa: SIM905
)
_SITE_PADDING = re.compile(r"^(?:get|try|join|use|go|the)|(?:hq|app|inc)$")
_PIECE = re.compile(r"[,()]|\. | (?:in|at|@) |/")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# Not ".ai" or ".ly", which are parts of names that are also written without the dot.
_AROUND_SITE_NAME = re.compile(
    r"^www\.|(?<=\w\w)\.(?:com|org|net|io|co|co\.uk|dev|app|tv|de)$", re.IGNORECASE
)


def bare_name(employer: str) -> str:
    """A firm is Acme in one month, and acme.com in the next."""
    return _AROUND_SITE_NAME.sub("", short_name(employer))


def read_employer(text: str, parts: list[HeadingPart], has_bars: bool) -> str | None:
    if has_bars:
        if leading := _LEADING_SITE.match(text):
            return leading[1]
        if below := _below_preamble(text, parts):
            return below
        for part in parts[:4]:
            name = _name_in(part)
            if _may_be_name(name) or (part is parts[0] and _is_linked(name, _sites(text))):
                return name
            if part is parts[0] and (linked := _in_prose(text, parts, is_strict=True)):
                return linked
    return _in_prose(text, parts, is_strict=False)


def _below_preamble(text: str, parts: list[HeadingPart]) -> str | None:
    """A line such as "Still open!" may stand above the bars. Links tell it from a name."""
    above, _, opening = text.partition("|")[0].rpartition("\n")
    if not (above and parts):
        return None
    name, sites = _name_in(read_part(LINK.sub("  ", opening).strip())), _sites(text)
    is_named_above = _is_linked(_name_in(parts[0]), sites)
    return name if _is_linked(name, sites) and _may_be_name(name) and not is_named_above else None


def _in_prose(text: str, parts: list[HeadingPart], is_strict: bool) -> str | None:
    """A strict reading takes only a name that the job's links bear out."""
    sites, opening = _sites(text), LINK.sub("", text[:_OPENING])
    headed = list(_headed(parts))
    if linked := next((name for name in headed if _is_linked(name, sites)), None):
        return linked
    introduced = [
        name for found in _INTRODUCED.findall(opening) if _is_unusual(name := "".join(found))
    ]
    if linked := next((name for name in introduced if _is_linked(name, sites)), None):
        return linked
    if is_strict:
        return None
    for name in headed:
        if any(other.startswith(name) or name.startswith(other) for other in introduced):
            return name
    whole = [name for part in parts[:3] if _is_only_a_name(name := _name_in(part))]
    guesses = sorted(whole + introduced, key=_is_everyday)
    guesses = [name for name in guesses if not _has_capital_by_chance(name, text)]
    guesses += _sites(text[:_NEAR_THE_TOP])
    guesses += [name for name in headed if text.startswith(name) and _is_coined(name)]
    return _as_written(sites, opening) or next(iter(guesses), None)


def _name_in(part: HeadingPart) -> str:
    return _AFTER_NAME.split(_LABEL.sub("", part.text), maxsplit=1)[0].strip(" *_,-")


def _is_only_a_name(text: str) -> bool:
    is_capitalised = _LEADING_NAME.fullmatch(text.rstrip(".!")) is not None
    return is_capitalised and _is_unusual(text) and not read_part(text).places


def _headed(parts: list[HeadingPart]) -> Iterator[str]:
    """The capitalised words that open each piece of the heading."""
    for part in parts[:6]:
        for piece in _PIECE.split(part.text)[:5] if part.has_name else ():
            piece = _LABEL.sub("", piece).strip()
            found = _LEADING_NAME.match(piece)
            name = found[0] if found else piece
            if (found or " " not in piece) and _is_unusual(name):
                yield name


def _may_be_name(name: str) -> bool:
    words = name.split()
    if not 0 < len(words) <= _MOST_WORDS or name[0] in "$€£":
        return False
    return not _is_role(name.lower().replace("/", " ").split()) and read_part(name).has_name


def _is_role(words: list[str]) -> bool:
    """Lead Bank and Stack Overflow are firms."""
    return not ROLE_NOUNS.isdisjoint(words[1:] or words) or ROLE_FIELDS.issuperset(words[:2])


def _is_unusual(name: str) -> bool:
    first = name.partition(" ")[0].lower()
    is_function_word = first in STOP_WORDS and (first != "the" or " " not in name)
    return len(name) > 1 and not is_function_word and _may_be_name(name)


def _is_everyday(name: str) -> bool:
    return common_words().issuperset(_NOT_ALPHANUMERIC.sub(" ", name.lower()).split())


def _has_capital_by_chance(name: str, text: str) -> bool:
    """As an everyday word has that opens a sentence or a list, like "Compensation is good"."""
    if not (name.isalpha() and _is_everyday(name)):
        return False
    as_a_firm = rf"[a-z,] {name}\b|\b{name} (?:\(.*?\) )?is (?:hiring|looking|seeking|an?|the)\b"
    return name not in text.partition("\n")[0] and not re.search(as_a_firm, text)


def _is_coined(name: str) -> bool:
    return name != name.lower() and not _is_everyday(name)


def _sites(text: str) -> list[str]:
    """The names of the sites, without their endings."""
    names = dict.fromkeys(name.lower().replace("-", "") for name in _SITE.findall(text))
    return [name for name in names if name not in _NOBODY_S_SITES][:_MOST_SITES]


def _is_linked(name: str, sites: list[str]) -> bool:
    letters = _NOT_ALPHANUMERIC.sub("", name.lower())
    return len(letters) > 1 and any(
        letters.removeprefix("the").startswith(site)
        or (letters in site and 2 * len(letters) >= max(6, len(site)))
        or letters == site
        for site in sites
    )


def _as_written(sites: list[str], opening: str) -> str | None:
    """A site's name where the prose has it too, with the prose's spaces and capitals."""
    words = opening.split()
    squeezed = [word.partition("[")[0].strip(".,:;!?()\"'*").removesuffix("'s") for word in words]
    lowered = [word.lower() for word in squeezed]
    for site in sites:
        for wanted in (site, _SITE_PADDING.sub("", site)):
            for place, word in enumerate(lowered):
                if word and wanted.startswith(word):
                    for end in range(place + 1, place + 4):
                        if "".join(lowered[place:end]) == wanted:
                            return " ".join(squeezed[place:end])
    return None
