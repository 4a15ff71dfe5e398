"""Query parameters that say where a reader came from, not which page is meant."""

import re

_PREFIXES = ("utm_", "mtm_", "pk_campaign", "hsa_", "_hs", "__hs", "guce_", "__cf_chl_", "wt.")
_NAMES = frozenset(
    """
    fbclid gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid msclkid yclid twclid igshid
    igsh srsltid mc_cid mc_eid mkt_tok _ga _gl ref_src ref_url referrer referer smid smtyp cmpid
    ncid ocid mbid xtor sr_share guccounter __twitter_impression trk trackingid s_cid sc_channel
    at_medium at_campaign triedredirect jsessionid phpsessid usqp amp_js_v amp_gsa
    """.split()  # noqa: SIM905
)
_AMP_SWITCHES = frozenset({"amp", "amp=", "amp=1", "amp=true", "outputtype=amp", "_amp=true"})
# Some sites choose a branch, file or product by these, so the value has to name a referrer.
_AMBIGUOUS = frozenset({"ref", "source", "src", "via", "utm"})
_REFERRER = re.compile(
    r"""
    (?:hn|hackernews|hacker[-_]?news|ycombinator|reddit|lobsters|twitter|facebook|linkedin
      |producthunt|rss|feed|newsletter|email|social|share|homepage)(?![a-z])
    """,
    re.VERBOSE,
)
# A site's name, unlike a file's (main.rs) or a version (v1.x).
_DOMAIN = re.compile(r"(?!v?\d+\.)[a-z0-9.-]+\.[a-z]{2,}/?")


def is_tracking(pair: str) -> bool:
    """Whether `name=value` can be left out of an address without changing the page."""
    pair = pair.lower()
    name, _, value = pair.partition("=")
    if name in _AMBIGUOUS:
        return bool(_REFERRER.match(value) or (name == "ref" and _DOMAIN.fullmatch(value)))
    return name in _NAMES or name.startswith(_PREFIXES) or pair in _AMP_SWITCHES
