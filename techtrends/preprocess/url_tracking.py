"""Query parameters that say where a reader came from, not which page is meant."""

import re

_PREFIXES = ("utm_", "mtm_", "pk_campaign", "hsa_", "_hs", "__hs", "guce_", "__cf_chl_", "wt.mc")
_NAMES = frozenset(
    """
    fbclid gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid msclkid yclid twclid igshid
    igsh srsltid mc_cid mc_eid mkt_tok _ga _gl ref_src ref_url referrer referer smid smtyp cmpid
    ncid ocid mbid xtor sr_share guccounter __twitter_impression trk trackingid s_cid sc_channel
    at_medium at_campaign triedredirect jsessionid phpsessid usqp amp_js_v amp_gsa
    """.split()  # noqa: SIM905
)
_AMP_SWITCHES = frozenset(
    {"amp", "amp=", "amp=1", "amp=true", "_amp=true", "output=amp", "outputtype=amp", "format=amp"}
)
# Some sites choose a branch, file or listing by these, so they go only from an article's address.
_AMBIGUOUS = frozenset({"ref", "source", "src", "via", "utm"})
_ON_ARTICLES = frozenset({"m=0", "m=1", "hn", "hn=1", "reddit", "lobsters", "source=friends_link"})
_REFERRERS = (
    "hn|showhn|hacker[-_]?news|ycombinator|reddit|lobsters|twitter|facebook|linkedin|producthunt"
    "|rss|feed|newsletter|email|social|share|homepage"
)
_NAMES_REFERRER = re.compile(rf"(?:{_REFERRERS})(?![a-z])")
# A site's name, unlike a version (v1.x) or a branch.
_IS_REFERRER = re.compile(rf"{_REFERRERS}|(?!v?\d+\.)[a-z0-9.-]+\.[a-z]{{2,}}/?")


def is_tracking(pair: str, on_article: bool) -> bool:
    """Whether `name=value` can be left out of an address without changing the page."""
    pair = pair.lower()
    name, _, value = pair.partition("=")
    if on_article and (
        pair in _ON_ARTICLES or (name in _AMBIGUOUS and _NAMES_REFERRER.match(value))
    ):
        return True
    if name == "ref":
        return bool(_IS_REFERRER.fullmatch(value))
    return name in _NAMES or name.startswith(_PREFIXES) or pair in _AMP_SWITCHES
