"""Query parameters that say where a reader came from, not which page is meant.

Some names never mean anything else. Others, such as `ref`, `source` and `s`, may also choose a
branch, a file or a search, so their value and the kind of page decide.
"""

import re
from enum import Enum, auto
from urllib.parse import unquote


class Page(Enum):
    HOME = auto()
    # Its path names one text, so there is little left for a query to choose.
    ARTICLE = auto()
    # A search or a list, which may well be filtered by `source=reddit`.
    LISTING = auto()
    # A repository or a file in one, where `ref` is a branch.
    CODE = auto()
    OTHER = auto()


ARTICLE_SLUG = re.compile(r"-[^-/]*-|\d{5}|/\d{4}/\d\d/")
_CODE = re.compile(
    r"(?:api\.)?(?:git(?:hub|lab|ea|web)?|cgit|codeberg|bitbucket)\.(?!blog|io)"
    r"|.*/(?:-|blob|tree|raw|repos|repository|commits?)/"
)
_AMONG_ARTICLES = re.compile(r"/(?:blog|posts?|articles?|essays?|p|20\d\d)/.|\.pdf$")
# One script serves many pages, unless it is named after a headline.
_SCRIPT = re.compile(r"/[^/-]*(?:-[^/-]*)?\.(?:php|aspx?|jsp|cgi|cfm|pl|do)$")
_LISTING = re.compile(
    r"/(?:\w+-){0,2}(?:search|results|list|feeds?|news|posts|stories|jobs|stats|charts?|compare)"
    r"(?:-\w+)?(?:\.\w+)?$|/(?:tags?|category|search|dashboards?)/[^/]*$"
)

_PREFIXES = (
    *("utm_", "mtm_", "itm_", "pk_campaign", "pk_kwd", "pk_source", "pk_medium", "hsa_", "_hs"),
    *("__hs", "guce_", "__cf_chl_", "wt.mc", "wt.nav", "wt.tsrc", "fb_action_", "at_custom"),
    *("at_link_", "at_ptr_", "oly_", "vero_", "_branch_", "pd_rd_", "pf_rd_"),
)
_NAMES = frozenset(
    """
    fbclid gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid msclkid yclid ysclid twclid
    ttclid rdt_cid li_fat_id sccid epik irclickid irgwc cjevent rb_clickid wickedid tduid igshid
    igsh mibextid srsltid mc_cid mc_eid mkt_tok ck_subscriber_id ml_subscriber ml_subscriber_hash
    _bhlid _kx __s imm_mid elqtrackid _ga _gl _openstat ref_ ref_src ref_url referrer referer smid
    smtyp cmpid ncid ocid mbid xtor dcmp intcmp ex_cid s_cid s_kwcid sc_cid sc_channel sc_campaign
    sc_content sc_country sc_publisher at_medium at_campaign at_campaign_type at_format at_xt
    at_bbc_team sr_share sms_ss spref awesm nsref mtrref fsrc fb_ref fb_source _fb_noscript lipi
    trk trk_source trackingid google_editors_picks guccounter __twitter_impression triedredirect
    jsessionid phpsessid usqp amp_js_v amp_gsa
    """.split()  # noqa: SIM905
)
_WHOLE_PAIRS = re.compile(
    r"amp(?:=|=1|=true)?|_amp=true|(?:output|outputtype|format)=amp"
    # Marks that get a link past a forum's check for duplicates. A long number may be an item's id.
    r"|(?:show)?hn\d?(?:=(?!\d{5}).*)?"
    r"|(?:hackernews|reddit|lobsters|repost|resubmit|dupe|ref)(?:=(?:1|true|yes)?)?"
    # The share buttons of Medium, Spotify and YouTube, Twitter, Google Docs and ScienceDirect.
    r"|gi=[0-9a-f]{10,12}|sk=[0-9a-f]{32}|source=friends_link|si=(?:[\w-]{16}|[\w-]{22}|\w{32})"
    r"|s=0\d|usp=(?:sharing|share_link|sf_link|drive_link|drivesdk)|via(?:=|%3d)ihub"
)

_REFERRING = frozenset({"ref", "source", "src", "via", "utm"})
_CAMPAIGNS = frozenset(
    """
    mod cid cmp xid iid linkid campaign partner share curator emc hpt rss reddit repost dupe
    """.split()  # noqa: SIM905
)
# These choose something on most sites: a search, a revision, a date.
_TERSE = frozenset({"s", "r", "from"})

_HACKER_NEWS = r"(?:show[-_]?)?(?:hn(?:ews)?|hacker[-_ ]?news)|(?:news\.)?ycombinator"
_REFERRERS = (
    rf"{_HACKER_NEWS}|yc|reddit|/?r[/_-]?programming|lobste\.?rs|twitter|tw|facebook|fb|linkedin"
    "|producthunt|indiehackers|mastodon|bluesky|bsky|rss|feed|newsletter|email|social|share"
    "|homepage|longreads|copy_link"
)
_NAMES_HACKER_NEWS = re.compile(rf"(?:{_HACKER_NEWS})(?![a-z])[\w-]*")
_FILE = r".*\.(?:c|h|cpp|go|rs|js|ts|py|rb|java|md|txt|csv|xml|json|html?)$"
_NAMES_REFERRER = re.compile(rf"(?!{_FILE})(?:{_REFERRERS})(?![a-z]).*|/?r/\w+")
_IS_REFERRER = re.compile(rf"{_REFERRERS}|(?:{_HACKER_NEWS})\d*")
# A site's name, unlike a version (v1.x).
_SITE = re.compile(r"(?!v?\d+\.)[a-z0-9.-]+\.[a-z]{2,}/?")
# A campaign's name, unlike a file, an address, a number, a version or a usual branch.
_LABEL = re.compile(r"(?!\d{2,}$|v\d|(?:main|master|dev|develop|trunk|head)$)[\w-]*")
_SHARE_CODE = re.compile(r"[01]|\d\d|[a-z]{1,2}")


def kind_of_page(host: str, path: str) -> Page:
    if _CODE.match(host + path):
        return Page.CODE
    if not path:
        return Page.HOME
    if _LISTING.search(path):
        return Page.LISTING
    names_a_text = ARTICLE_SLUG.search(path) or _AMONG_ARTICLES.search(path)
    return Page.ARTICLE if names_a_text and not _SCRIPT.search(path) else Page.OTHER


def is_tracking(pair: str, page: Page) -> bool:
    """Whether `name=value` can be left out of an address without changing the page."""
    pair = pair.lower()
    name, _, value = pair.partition("=")
    if name in _NAMES or name.startswith(_PREFIXES) or _WHOLE_PAIRS.fullmatch(pair):
        return True
    value = unquote(value)
    if name in ("ref", "via") and (_IS_REFERRER.fullmatch(value) or _SITE.fullmatch(value)):
        return True
    if page is Page.ARTICLE:
        return _is_idle_on_article(name, value)
    if page is Page.CODE:
        return name in _REFERRING and bool(_IS_REFERRER.fullmatch(value))
    if page is Page.LISTING:
        return False
    if name in _TERSE or name in _CAMPAIGNS:
        return bool(_NAMES_HACKER_NEWS.fullmatch(value))
    if page is Page.HOME and name in ("ref", "via") and _LABEL.fullmatch(value):
        return True
    return name in _REFERRING and bool(_NAMES_REFERRER.fullmatch(value))


def _is_idle_on_article(name: str, value: str) -> bool:
    if name == "m":  # Blogger's switch for phones.
        return value in ("0", "1")
    if name in _TERSE:
        is_code = name != "from" and _SHARE_CODE.fullmatch(value)
        return bool(is_code or _NAMES_REFERRER.fullmatch(value))
    is_campaign = _LABEL.fullmatch(value) or _NAMES_REFERRER.fullmatch(value)
    return (name in _REFERRING or name in _CAMPAIGNS) and bool(is_campaign)
