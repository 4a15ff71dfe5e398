"""The firms, roles, status and figures of a sentence whose class of event is given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.figures import amount, headcount
from techtrends.analysis.events.names import firm_key
from techtrends.analysis.events.records import EVENT_NAMES, ROLES
from techtrends.analysis.events.reports import ReportReader
from techtrends.analysis.events.status import status


@pytest.fixture(scope="module")
def linker():
    return Linker(shipped_companies())


@pytest.fixture(scope="module")
def read(linker):
    reader = ReportReader()
    return lambda name, title: reader.read(name, title, linker.link(title)[0])


def cast(report):
    return ", ".join(f"{party.name} {party.role}" for party in report.parties)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Zorblat to buy Wibblet for $2B", "Zorblat buyer, Wibblet target"),
        ("Wibblet bought by chipmaker Zorblat", "Wibblet target, Zorblat buyer"),
        ("Citymapper Joins Via", "Citymapper target, Via buyer"),
        ("Fivetran, dbt Labs to merge", "Fivetran partner, dbt Labs partner"),
        ("Stripe, Advent offer to buy PayPal", "Stripe buyer, Advent buyer, PayPal target"),
        ("Intel sells Wibblet to Zorblat", "Intel seller, Wibblet target, Zorblat buyer"),
        ("Wibblet rejects Oracle's $5B bid", "Wibblet target, Oracle buyer"),
        ("Oracle, Cisco cancel $2B deal", "Oracle None, Cisco None"),
        ("Oracle Gobbles Up Wibblet", "Oracle buyer, Wibblet target"),
        ("SoftBank Group to Acquire Wibblet", "SoftBank Group buyer, Wibblet target"),
        ("The Wibblet Quantum team is joining Google", "Wibblet Quantum target, Google buyer"),
        ("Oracle Goes Private for $52.5B in Largest LBO", "Oracle target"),
        ("Sony and Honda set up a joint venture", "Sony partner, Honda partner"),
        ("OpenAI to Acquire Hardware Company Founded by Jony Ive", "OpenAI buyer"),
        ("Musk-Led Group Makes $97B Bid for Control of OpenAI", "OpenAI target"),
        ("Disney Nears Sale of 'Coyote vs Acme'", "Disney seller"),
        ("Justice Department Sues to Block $14B Juniper Buyout", "Juniper target"),
    ],
)
def test_a_deal_says_who_buys_whom(read, title, expected):
    assert cast(read("acquisition", title)) == expected


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("funding", "ClickHouse raises $350M Series C", "ClickHouse fundraiser"),
        ("funding", "Zorblat lands $9M led by Nvidia", "Zorblat fundraiser, Nvidia investor"),
        ("funding", "Nvidia invests $1B in Zorblat", "Nvidia investor, Zorblat fundraiser"),
        ("funding", "Chip designer Zorblat files for Nasdaq IPO", "Zorblat fundraiser"),
        ("damage", "FedEx plane crashes at Memphis airport", "FedEx affected"),
        ("legal", "Zorblat sued by Oracle over patents", "Zorblat defendant, Oracle plaintiff"),
        ("layoffs", "Sono Scraps Solar Car and Dismisses 300 Employees", "Sono employer"),
        ("layoffs", "Layoffs at BuzzFeed and Jezebel", "BuzzFeed employer, Jezebel employer"),
        (
            "layoffs",
            "Meta, Google, and Salesforce announce major layoffs",
            "Meta employer, Google employer, Salesforce employer",
        ),
        ("layoffs", "Zorblat jettisons a tenth of its people", "Zorblat employer"),
        ("shutdown", "Zorblat throws in the towel", "Zorblat affected"),
        ("fraud", "Zorblat fined for deceiving customers", "Zorblat accused"),
    ],
)
def test_each_firm_has_its_role(read, name, title, expected):
    assert cast(read(name, title)) == expected


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("funding", "Andrew Okafor raises $10M for a new startup"),
        ("layoffs", "NASA lays off 500"),
        ("layoffs", "Argentina cuts 15,000 jobs"),
        ("legal", "South Korea sues Kim Okafor"),
        ("launch", "Introducing Zorblat, a parser for logs"),
        ("launch", "Inkscape launches a plug-in store"),
        ("fraud", "Netflix Executive Sentenced to Prison for Taking Kickbacks from Vendors"),
        ("fraud", "Intel co-founder charged with insider trading"),
        ("fraud", "Brit founder convicted of defrauding investors"),
        ("fraud", "Oracle CFO convicted of embezzlement"),
        ("fraud", "Senior Amazon engineer admits wire fraud"),
    ],
)
def test_people_places_agencies_products_and_mere_employers_are_no_parties(read, name, title):
    assert read(name, title).parties == ()


@pytest.mark.parametrize(
    "title",
    [
        "Watchdog Sues to Block $9B Zorblat Buyout by HP",
        "Uber Employees Use Secret Tools to Target Drivers",
        "Learning to Weave Baskets From Square One",
        "Zorblat Opens Its Second Fund with $300M Target",
    ],
)
def test_a_word_in_title_case_is_no_company(linker, title):
    assert {found.company for found in linker.link(title)[0]}.isdisjoint({"block", "target"})


def test_the_same_word_can_still_be_the_company(linker):
    mentions, _ = linker.link("Amazon Sues Manager Who Is Moving to Target")
    assert [found.company for found in mentions] == ["amazon", "target"]


def test_spellings_of_a_firm_share_a_key():
    spellings = ["Neptune", "Neptune.ai", "neptune AI", "Neptune Labs, Inc."]
    assert {firm_key(name) for name in spellings} == {"neptune"}
    assert firm_key("Neptune Energy") != "neptune"


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("acquisition", "Acme to buy Initech", "announced"),
        ("acquisition", "FTC sues to block Acme's takeover of Initech", "announced"),
        ("acquisition", "Acme closes in on a deal to buy Initech", "announced"),
        ("acquisition", "Acme completes $2B Initech acquisition", "completed"),
        ("acquisition", "Judge blocks Acme-Initech merger", "blocked"),
        ("acquisition", "Acme and Initech call off their merger", "abandoned"),
        ("acquisition", "Acme's Initech deal falls through", "abandoned"),
        ("acquisition", "Acme to terminate its merger with Initech", "abandoned"),
        ("acquisition", "Investors urge Acme to abandon its bid for Initech", "announced"),
        ("acquisition", "Bars stay open as Acme buys a brewery", "announced"),
        ("acquisition", "Inside the Initech takeover", None),
        ("funding", "Acme raises $5M", "completed"),
        ("funding", "Acme files for IPO", "announced"),
        ("funding", "Acme withdraws its IPO", "abandoned"),
        ("layoffs", "Acme to lay off 50", "announced"),
        ("damage", "Acme will be down", None),
    ],
)
def test_status(name, title, expected):
    assert status(name, title) == expected


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("acquisition", "Acme buys Initech for $1.125B", (1_125_000_000, "USD")),
        ("acquisition", "Acme to buy Initech for $9 a share", None),
        ("acquisition", "Acme offers $54.20 per share in £3.9bn bid", (3_900_000_000, "GBP")),
        ("acquisition", "Initech, once valued at $2B, sold for $15M", (15_000_000, "USD")),
        ("acquisition", "Initech acquired after raising money at $40M", None),
        ("funding", "Acme raises €1,5 million at a €20M valuation", (1_500_000, "EUR")),
        ("funding", "Acme valued at $13B in new round", None),
        ("funding", "Acme raises Series D at $2.5b valuation", None),
        ("funding", "Acme, now worth $6B, raises A$50m", (50_000_000, "AUD")),
        ("legal", "Regulator fines Acme 290M euros", (290_000_000, "EUR")),
        ("legal", "Court fines Acme $5M and Initech $2M", None),
        ("funding", "Acme readies a $200B IPO", None),
        ("funding", "Savers move $9B as Acme raises rates", None),
        ("acquisition", "Acme raises $40M and buys Initech", None),
        ("legal", "DOJ sues to block Acme's $14B buyout", None),
        ("legal", "Court fines Acme $20,000,000,000,000,000,000,000", None),
        ("loss", "Acme posts loss of 22.1B yen on sales of $3B", (22_100_000_000, "JPY")),
        ("launch", "Acme unveils $3,499 headset", None),
    ],
)
def test_the_amount_is_the_event_s_own(name, title, expected):
    assert amount(name, title) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Acme to cut 1,500 jobs, or 17% of staff", 1500),
        ("Acme lays off 12k", 12_000),
        ("Acme lays off 2000", 2000),
        ("Acme is laying off 21% of staff (89 people)", 89),
        ("Acme cuts 10 percent of its 5,000 employees", None),
        ("Acme to cut 10-15% of jobs", None),
        ("Acme's 2023 layoffs will save $300M", None),
        ("Acme closes 13 stores and lays off 250 workers", 250),
        ("Acme opens a spa after laying off 700", None),
        ("Acme has cut 9,000 jobs since January", None),
        ("Acme's new cuts bring total layoffs to 4,000 workers", None),
        ("Acme gives its 90,000 staff a new title", None),
        ("Acme cancels 4 podcasts amid layoffs", None),
    ],
)
def test_a_headcount_counts_people(title, expected):
    assert headcount("layoffs", title) == expected


GLUE = "Google Zorblat Labs Inc. CEO buys sues raises 's of by to and , : ( ) - / $5M 1,5 €2 12k İ"
WORDS = st.sampled_from(GLUE.split()) | st.text(max_size=3)


@given(st.sampled_from(EVENT_NAMES), st.lists(WORDS, max_size=14).map(" ".join))
def test_any_text_gives_distinct_parties_that_it_names(read, name, text):
    parties = read(name, text).parties
    assert len({party.company or firm_key(party.name) for party in parties}) == len(parties)
    assert all(party.name in text and party.role in (*ROLES[name], None) for party in parties)
