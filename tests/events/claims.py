"""Claims with their findings given, by event. They are also the sample of `tests.versions`."""

from itertools import count

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import enrichment, references
from tests.support import post, store

_numbers = count()


def claim(day, event, title, *parties, status=None, usd=None, headcount=None):
    """A party is NAME or NAME:ROLE. One in lower case is in the base."""
    return day, event, title, parties, (status, usd, usd and "USD", headcount)


def deal(day, title, buyer, target, status="announced", usd=None):
    sides = [f"{buyer}:buyer"] * bool(buyer) + [f"{target}:target"]
    return claim(day, "acquisition", title, *sides, status=status, usd=usd)


def cut(day, title, headcount=None):
    return claim(day, "layoffs", title, "spotify:employer", headcount=headcount)


def staff(day, title, headcount=None, status=None):
    return claim(day, "layoffs", title, "intel:employer", status=status, headcount=headcount)


def case(day, title, usd=None):
    return claim(day, "legal", title, "oracle:defendant", usd=usd)


def outage(day, title):
    return claim(day, "damage", title, "github:affected")


def launch(day, title):
    return claim(day, "launch", title, "Wibblet:maker")


# Each list is one event.
EVENTS = [
    [cut("2023-01-23", "Spotify to trim 6% of workforce")],
    [
        cut("2023-12-04T08:00", "Spotify will reduce total headcount by 17%"),
        cut("2023-12-04T09:00", "Spotify cuts nearly 1,600 jobs as costs climb", 1600),
        cut("2023-12-04T10:00", "Spotify to axe 1,500 workers", 1500),
        cut("2023-12-05", "Spotify lays off 1,500 people", 1500),
        cut("2024-02-12", "Spotify's layoffs ended a musical encyclopedia"),
        cut("2024-04-23", "Spotify CEO surprised by the effect of 1,500 layoffs", 1500),
    ],
    [cut("2023-11-24", "Spotify lays off 200 in podcasts", 200)],
    [
        deal("2022-09-15", "Adobe to acquire Figma for $20B", "adobe", "figma", usd=20e9),
        deal("2023-12-18", "Adobe abandons Figma deal", "adobe", "figma", "abandoned"),
        deal("2023-12-20", "Adobe was to buy Figma", "adobe", "figma"),
    ],
    [
        deal("2025-12-05", "Netflix to buy Warner Bros", "netflix", "Warner Bros"),
        deal("2025-12-06", "Warner Bros. Discovery is sold", None, "Warner Bros. Discovery"),
    ],
    [deal("2025-12-08", "Paramount bids for Warner Bros", "Paramount", "Warner Bros")],
    [
        deal("2025-12-03", "OpenAI to acquire Neptune", "openai", "Neptune"),
        deal("2025-12-04", "Neptune.ai is joining OpenAI", "openai", "Neptune.ai"),
    ],
    [deal("2025-12-04T12:00", "OpenAI to acquire Quillfeather", "openai", "Quillfeather")],
    [
        outage("2025-11-13T10:00", "GitHub Actions is down"),
        outage("2025-11-13T11:00", "GitHub outage"),
    ],
    [
        outage("2025-11-18", "GitHub Actions is down"),
        outage("2025-11-25", "Postmortem of GitHub's outage"),
    ],
    [
        claim("2023-09-28", "shutdown", "Google kills Jamboard", "google"),
        claim("2024-03-21", "shutdown", "Google's Jamboard is winding down", "google"),
    ],
    [claim("2023-09-28T12:00", "shutdown", "Google is closing its podcasts app", "google")],
    [
        claim("2023-10-20", "damage", "Okta reports a security incident", "okta"),
        claim("2023-11-29", "damage", "Okta hackers stole data on all users", "okta"),
    ],
    [claim("2019-03-01", "legal", "Apple, Meta sued on pay", "apple:defendant", "meta:defendant")],
    [claim("2020-06-01", "legal", "Apple, Meta fined by EU", "apple:defendant", "meta:defendant")],
    [claim("2025-05-01", "funding", "Zorblat raises a Series A", "Zorblat")],
    [claim("2025-05-20", "funding", "Zorblat raises a Series B", "Zorblat")],
    [cut("2023-02-20", "Spotify to trim another 6% of workforce")],
    [staff("2021-02-22", "Intel to cut 40,000 jobs, sources say", 40_000)],
    [staff("2021-03-12", "Intel lays off hundreds in its modem group")],
    [
        staff("2021-03-18", "Intel lays off its compiler team"),
        staff("2021-05-02", "Morale sinks after Intel's layoffs"),
    ],
    [staff("2021-05-06", "Intel sheds warehouse staff")],
    [
        case("2022-02-01", "FTC sues Oracle over deceptive renewal emails"),
        case("2022-04-01", "US judge lets Oracle's deceptive renewal case proceed"),
    ],
    [case("2022-05-01", "Italy probes Oracle over deceptive renewal terms")],
    [case("2018-01-10", "Oracle fined $4M over Zorblat tracking", 4e6)],
    [case("2018-06-10", "Oracle fined $90M over Zorblat audits", 90e6)],
    [case("2018-06-10T09:00", "Oracle must pay $3M in damages", 3e6)],
    [
        staff("2012-01-20", "Intel to cut 5,200 jobs", 5200, "announced"),
        staff("2014-05-12", "Intel built a stadium and laid off 5,200", 5200, "completed"),
    ],
    [staff("2014-05-13", "Intel to axe 5,200 jobs in factories", 5200)],
    [
        staff("2016-04-21", "Intel to cut at least 1,300 jobs in sales", 1300),
        staff("2016-04-28", "Intel sheds 1,150 workers", 1150),
    ],
    [
        claim("2017-02-01", "layoffs", "Sony cuts 340 jobs at Zorblat", "sony", headcount=340),
        claim("2017-02-02", "layoffs", "Zorblat lays off 340", "Zorblat", headcount=340),
    ],
    [
        deal("2015-03-01", "SAP to buy Quorble for $2B", "sap", "Quorble", usd=2e9),
        deal("2015-04-01", "Quorble drops its sale to SAP", "sap", "Quorble", "abandoned"),
    ],
    [
        deal("2016-01-10", "SAP agrees to buy Quorble for $3B", "sap", "Quorble", usd=3e9),
        deal("2016-09-10", "SAP closes its purchase of Quorble", "sap", "Quorble", "completed"),
    ],
    [
        launch("2020-03-02", "Wibblet unveils the Zorbook Air"),
        launch("2020-03-04", "Wibblet's Zorbook Air weighs as much as a sandwich"),
    ],
    [launch("2020-03-02T01:00", "Wibblet unveils the Zorbook Pro")],
    [launch("2020-03-02T02:00", "Wibblet introduces Lantern Pro")],
    [launch("2020-03-09", "Wibblet brings a dark theme to its billing dashboard")],
    [launch("2020-03-13", "Wibblet adds passkeys, quotas and audit trails to the dashboard")],
    [
        deal("2014-02-01", "Cisco to buy Vexora", "cisco", "Vexora"),
        claim(
            "2014-04-01",
            "acquisition",
            "Cisco drops its Vexora deal as Dell wins",
            *("cisco:buyer", "dell:buyer", "Vexora:target"),
            status="abandoned",
        ),
    ],
    [deal("2014-02-09", "Dell bids for Vexora", "dell", "Vexora")],
]
CLAIMS = [each for event in EVENTS for each in event]


def add(workspace, *claims):
    for day, event, title, parties, facts in claims:
        name = f"c{next(_numbers)}"
        store(workspace, post(title, day, id=name))
        with workspace.db.write() as connection:
            post_id, rows = references.post_id(connection, f"hackernews:{name}"), []
            for firm, _, role in (party.partition(":") for party in parties):
                company = firm if firm.islower() else None
                rows.append([post_id, event, company, firm, title, True, 0.9, role or None, *facts])
            enrichment.save(connection, [post_id], [], rows)
    run_stages(Run(workspace, full=False), "events")
