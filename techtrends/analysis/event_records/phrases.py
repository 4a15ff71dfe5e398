"""The words by which a claim, in lower case, tells its tense, its certainty and its harm."""

import re

HEARSAY = re.compile(
    r"\b(?:reportedly|(?<!open[ -])sources?|rumou?r\w*|(?:said|expected|set) to|could|might|nears"
    r"|(?<!\bin )may [a-z]+|nearing|verge|talks|poised|prepar\w+|analysts?|seeks?|seeking|at risk"
    r"|(?<!hugging )faces?)\b|\breports?(?: says?\b|:)|\W reports?$"
)
FORECAST = re.compile(
    r"\b(?:plan(?:s|ning)?|will|coming|ahead|expected to|at risk"
    r"|to (?:lay\w*|cut|axe|slash|begin|hit|fine))\b"
)
AGAIN = re.compile(
    r"\b(?:again|another|(?:second|third|fourth|new|fresh|next|latest|final|further) "
    r"(?:\w+ )?(?:round|wave|time|layoffs|cuts|outage|breach)|additional"
    r"|more (?:\w+ )?(?:layoffs|cuts|jobs|staff|workers|employees|people|roles))\b"
)
OUTAGE = re.compile(
    r"\b(?:down|outages?|offline|downtime|issues|degraded|disruptions?|unavailable|errors)\b"
    r"|\bincident\b"
)
HARMS = {
    "breach": r"breach|hack|leak|stole|steal|compromis|ransom|expos|security|cyber|intru",
    "fire": r"\bfire|explo[ds]",
    "recall": r"recall",
}
LOOKS_BACK = re.compile(
    r"\b(?:post-? ?mortem|post-incident|caus(?:e|ed|es)|cost|why|how|what|lessons?|behind|recent"
    r"|last (?:week|month)|yesterday|blame[sd]?|explain\w*|apolog\w*|analysis|summary|details"
    r"|reveal\w*|shows?|expose[sd]|thoughts|should|was|were|aftermath|fallout|laid-off"
    r"|(?:after|following|amid|despite|over|about|from|since|of|during|by) (?:\S+ ){0,4}"
    r"(?:layoffs?|cuts|laying off|axing|outage|incident|breach|hack|strike)|post.layoffs?"
    r"|(?<=['’])s (?:layoffs|job cuts)|surprised|regrets?|admits?"
    r"|(?:outage|incident) (?:on|of)|the (?:\S+ ){1,2}outage)\b"
)
CUTS_NOW = re.compile(r"\b(?:lays off|fires|axes|slashes|sheds|to (?:lay|cut|axe)|today)\b")
FAILURE = re.compile(r"\b(?:bankrupt\w*|chapter (?:7|11)|insolven\w*|liquidat\w*|collapse\w*)\b")
PAST_TENSE = re.compile(
    r"(?<!has )(?<!have )(?<!'ve )(?<!just )(?<!\bbe )"
    r"\b(?:laid off|fired|axed|slashed|eliminated|cut|raised|bought|acquired|sold|paid)\b"
)
# In "up from $2M in 2021" the year is another figure's.
LONG_AGO = re.compile(
    r"^(?:(?!\b(?:from|after|than|since|founded)\b).)*?"
    r"\b(?:regrets?|(?:year|month)s? ago|last year|in (?P<year>(?:19|20)\d\d))\b"
)
