"""Days on which one affair fills the feed: each happening is whole, and its turns stay apart."""

from datetime import datetime, timedelta
from itertools import count

import pytest

from tests.stories.support import cluster, groups, story_of, unrelated
from tests.support import post

FEED = [each for day in range(8, 22) for each in unrelated(30, f"2024-03-{day:02}", seed=day)]
_SITES = count()


def at(hour, title, **fields):
    when = datetime.fromisoformat("2024-03-15T09:07") + timedelta(hours=hour)
    fields.setdefault("url", f"https://site{next(_SITES)}.example/news")
    return post(title, when.isoformat(timespec="minutes"), **fields)


SEIZURE = [
    at(0, "FDIC takes over Copper Valley Bank"),
    at(0.2, "Copper Valley Bank is shut down by regulators, and FDIC guards deposits"),
    at(0.4, "State financial regulator takes possession of Copper Valley Bank"),
    at(2, "Copper Valley Bank seized by FDIC after a run on its deposits"),
]
RESCUE = [
    at(62, "Norvane takes over the UK unit of Copper Valley Bank in rescue deal"),
    at(62.3, "Norvane to buy UK arm of Copper Valley Bank"),
]
ASIDES = [
    [at(-20, "Startup lender Copper Valley Bank to sell stock to cover its losses")],
    [at(20, "Ask HN: How is the Copper Valley Bank situation affecting your startup?")],
    [at(23, "Copper Valley Bank paid out bonuses to managers hours earlier")],
    [at(45, "What Copper Valley Bank teaches us about libertarians")],
]
BANK = [SEIZURE, RESCUE, *ASIDES]

DAYS = {
    "a bank's seizure, among the rest of its affair": BANK,
    "a deal, from its report to its announcement": [
        [
            at(0, "Paywick clinches over $7B deal to buy AI firm OpenQuill"),
            at(16, "Paywick to buy OpenQuill for $7B"),
            at(69, "OpenQuill is joining Paywick"),
        ],
        [at(19, "Launch HN: Spindle (YC S24) – OpenQuill for voice")],
    ],
    "an attack, as two sites tell it": [
        [
            at(0, "Rust Supply-Chain Attack: slicekit 0.3.10 and the proc-util1 Typosquat"),
            at(3.5, "Malicious Rust Crate Slicekit Runs a Build-Time Payload"),
        ]
    ],
    "a launch, with its many pages": [
        [
            at(0, "Orbelisk 3 Pro Model Card [pdf]"),
            at(4, "Orbelisk 3 Pro Preview Live in the Studio"),
            at(5, "Orbelisk 3"),
            at(5.1, "Orbelisk 3 for developers: New reasoning, agentic capabilities"),
            at(5.2, "Velmora Brings Orbelisk 3 Model to Search"),
        ],
        [at(70, "Why my cat prefers Orbelisk to television")],
    ],
    "a false approval, and the real one": [
        [
            at(0, "SEC has not approved Quillcoin ETFs"),
            at(0.3, "SEC says that approval of Quillcoin ETFs is not yet granted"),
            at(0.4, "SEC's account hacked, Quillcoin spot ETFs not yet approved"),
        ],
        [
            at(24, "Spot Quillcoin ETF receives official approval from the SEC"),
            at(24.3, "SEC approves 11 spot Quillcoin ETFs"),
        ],
    ],
    "talks of a return, and the return": [
        [
            at(0, "Lumenware board in discussions with Dana Ortiz to return as CEO"),
            at(2, "Lumenware investors try to get Dana Ortiz back as CEO"),
        ],
        [
            at(80, "Dana Ortiz to return to Lumenware as CEO"),
            at(80.1, "Dana Ortiz to return to Lumenware as CEO with a new board"),
            at(80.3, "Lumenware brings Dana Ortiz back as CEO"),
        ],
    ],
    "a famous service's outage, another's beside it, and its next one": [
        [
            at(0, "GitHub is down"),
            at(0.1, "GitHub Down?"),
            at(0.3, "Tell HN: GitHub is having problems", url=None),
            at(0.5, "GitHub outage"),
        ],
        [at(0.2, "Slack is down")],
        [at(30, "GitHub is down again"), at(30.2, "Ask HN: Is GitHub down?", url=None)],
    ],
    "one cut, with its size told in three ways": [
        [
            at(0, "Tarnwick to axe 1,500 workers to save costs"),
            at(1, "Tarnwick cuts almost 1,600 jobs amid rising costs"),
            at(2, "Tarnwick is cutting 2k jobs"),
        ]
    ],
    "two articles on one small product": [
        [at(0, "Theming Fernwick for a kiosk")],
        [at(3, "Fernwick keyboard shortcuts")],
    ],
    "news of one small product, in other words": [
        [at(0, "Fernwick halts sign-ups"), at(1, "Fernwick is closed to new users")]
    ],
    "two articles that each reach two sites": [
        [at(hour, "Fernwick adds a plug-in system", url="https://a.example/1") for hour in (0, 1)],
        [at(hour, "Porting Fernwick to a toaster", url="https://b.example/2") for hour in (7, 8)],
    ],
    "one batch's job advertisements": [
        [at(0, "Tarnwick (YC S22) is hiring")],
        [at(3, "Norvane (YC S22) is hiring a recruiter")],
    ],
}


def assert_stories(workspace, stories):
    found = groups(workspace, *(each for story in stories for each in story))
    assert found == sorted(sorted(each.source_id for each in story) for story in stories)


@pytest.mark.parametrize("day", DAYS)
def test_each_happening_is_one_story(workspace, day):
    cluster(workspace, *FEED, *(each for story in DAYS[day] for each in story))
    assert_stories(workspace, DAYS[day])


def test_happenings_placed_post_by_post_are_whole_and_keep_their_ids_in_a_build(workspace):
    cluster(workspace, *FEED)
    for each in sorted((each for story in BANK for each in story), key=lambda each: each.time):
        cluster(workspace, each, full=False)
    assert_stories(workspace, [SEIZURE, RESCUE])
    placed = [story_of(workspace, story[0]) for story in (SEIZURE, RESCUE)]
    cluster(workspace)
    assert_stories(workspace, BANK)
    assert [story_of(workspace, story[0]) for story in (SEIZURE, RESCUE)] == placed


def test_one_chance_word_does_not_bring_a_stranger_into_a_flood(workspace):
    stranger = at(-5, "Youth with conduct disorder show widespread differences in the brain")
    report = at(2, "Quillstrike outage causing widespread issues")
    flood = [
        at(1, "Quillstrike update: bluescreens and boot loops"),
        at(8, "How to fix the Quillstrike thing"),
        at(12, "Quillstrike is not worth 83B dollars"),
        at(13, "A Quillstrike file held nothing but zero bytes"),
        at(15, "Is Quillstrike the final straw?"),
    ]
    cluster(workspace, *FEED, stranger, report, *flood)
    assert story_of(workspace, stranger) != story_of(workspace, report)


FORM = (
    "Get email notifications whenever the team creates, updates or resolves an incident. By"
    " subscribing you agree to our privacy policy. Get text message notifications too. Country"
    " code: Afghanistan Albania Algeria Andorra Angola Anguilla Argentina Armenia Aruba Australia"
    " Austria Azerbaijan Bahamas Bahrain Bangladesh Barbados Belarus Belgium Belize Benin Bermuda"
    " Bolivia Botswana Brazil Brunei Bulgaria Burundi Cambodia Cameroon Canada Chad Chile China"
    " Colombia Comoros Congo Croatia Cyprus Denmark Djibouti Dominica Egypt Estonia Ethiopia Fiji."
    " Message and data rates may apply. Enter the code that was sent to your mobile number."
)


def test_a_form_that_many_sites_share_joins_none_of_their_outages(workspace):
    outages = [
        at(hour, title, url=f"https://status.{site}.example/{hour}", text=f"{heading}\n{FORM}")
        for hour, site, title, heading in [
            (0, "codehub", "CodeHub Partial Outage", "CodeHub Status: failing push operations"),
            (117, "seacloud", "Multiple Sea Cloud services down", "Status: services disruption"),
            (125, "codehub", "CodeHub: push operation failures", "CodeHub Status: push failures"),
        ]
    ]
    cluster(workspace, *FEED, *outages)
    assert_stories(workspace, [[outage] for outage in outages])
