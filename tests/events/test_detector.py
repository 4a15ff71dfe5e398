import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.detector import EventDetector, detector_version, title_threshold
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.sentences import lead_sentences, read_lines
from techtrends.analysis.events.weights import pack


@pytest.fixture(scope="module")
def detect():
    linker, detector = Linker(shipped_companies()), EventDetector()
    return lambda title, text="": detector.detect(title, text, *linker.link(title, text))


def firms(events, name):
    return [event.company or event.company_name for event in events if event.name == name]


@pytest.mark.parametrize(
    ("title", "name", "expected"),
    [
        ("Dropbox to cut 9% of its staff", "layoffs", ["dropbox"]),
        ("MICROSOFT LAYS OFF 2,000 WORKERS", "layoffs", ["microsoft"]),
        ("Workers at Amazon go on strike", "strike", ["amazon"]),
        ("Google will shut down its notes app on May 6", "shutdown", ["google"]),
        ("Fire at TSMC plant", "damage", ["tsmc"]),
        ("Okta says hackers stole customer data", "damage", ["okta"]),
        ("Intel reports $3B loss", "loss", ["intel"]),
        ("SEC charges Oracle with fraud", "fraud", ["oracle"]),
        ("Apple fined €40M by EU", "legal", ["apple"]),
        ("Nvidia unveils new laptop chip", "launch", ["nvidia"]),
        ("Spotify names new CFO", "management", ["spotify"]),
        ("Oracle sues Salesforce over patents", "legal", ["salesforce", "oracle"]),
        ("Adobe completes Figma acquisition", "acquisition", ["adobe", "figma"]),
        ("Wibblet acquired by Microsoft", "acquisition", ["microsoft", "Wibblet"]),
        ("Zorblat Inc. lays off 300 employees", "layoffs", ["Zorblat Inc"]),
        ("Zorblat CEO resigns", "management", ["Zorblat"]),
        ("Google-backed Zorblat shuts down", "shutdown", ["Zorblat"]),
        ("Amazon rival Shopify lays off 1,000", "layoffs", ["shopify"]),
        ("Uber posts record loss, lays off 3,000", "layoffs", ["uber"]),
        ("Meta lays off 500 while Google cuts 200 jobs", "layoffs", ["meta", "google"]),
        ("Texas sues Google over tracking", "legal", ["google"]),
        ("Wibblet sues Snorfle after Zorblat's layoffs", "layoffs", ["Zorblat"]),
        ("Wibblet sues Snorfle after Zorblat's layoffs", "legal", ["Snorfle", "Wibblet"]),
        ("Layoffs hit Zorblat as funding dries up", "layoffs", ["Zorblat"]),
        ("Musk lays off half of Twitter staff", "layoffs", ["x"]),
        ("Zorblat reports $2B quarterly loss", "loss", ["Zorblat"]),
        ("Zorblat drivers strike over pay", "strike", ["Zorblat"]),
        ("Fire at Zorblat factory halts production", "damage", ["Zorblat"]),
        ("Jane Okafor steps down as CEO of Zorblat", "management", ["Zorblat"]),
        ("Zorblat Acquires Rival Wibblet In $2B Deal", "acquisition", ["Zorblat", "Wibblet"]),
        ("Gmail is down", "damage", ["google"]),
        ("Crypto exchange Gemini fined $9M", "legal", ["Gemini"]),
        ("Regulator fines X-Zorb over location data", "legal", ["X-Zorb"]),
        ("We're joining Dropbox", "acquisition", ["dropbox"]),
        ("Intel sells its modem business", "acquisition", ["intel"]),
        ("Garmin has sold its last pager", "acquisition", []),
        ("Xiaoming Zhu Joins Meta", "acquisition", []),
        ("Jane Okafor of Stripe joins Microsoft", "acquisition", []),
        ("Xbox lays off 650 people", "layoffs", ["microsoft"]),
    ],
)
def test_an_event_is_about_the_firm_in_its_role(detect, title, name, expected):
    assert sorted(firms(detect(title), name)) == sorted(expected)


def test_each_clause_keeps_its_own_firm(detect):
    events = detect("Microsoft sues Google after Amazon's layoffs")
    assert firms(events, "layoffs") == ["amazon"]
    assert firms(events, "legal") == ["microsoft", "google"]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Stripe accuses PayPal of fraud", {"paypal"}),
        ("PayPal accused of fraud by Stripe", {"paypal"}),
        ("Oracle defrauded Google, jury finds", {"oracle"}),
        ("Theranos founder convicted of defrauding Walgreens", {"theranos"}),
        ("Google defrauded of $100M", set()),
        ("Microsoft uncovers fraud scheme", set()),
        ("Visa warns of rising card fraud", set()),
        ("Stripe launches tool to fight fraud", set()),
        ("Former Apple employee charged with defrauding Apple", set()),
        ("Man sentenced for Amazon refund fraud", set()),
        ("PayPal users accused of fraud", set()),
        ("SEC charges Zorblat with fraud", {"Zorblat"}),
        ("Goldman Sachs accuses Zorblat founder of fraud", {"Zorblat"}),
        ("Former Theranos president found guilty of fraud", {"theranos"}),
        ("Uber to pay $7M over claims it misled couriers", {"uber"}),
        ("Google sues rival, claims it misled users", set()),
        ("Stripe accused me of fraud", set()),
        ("Airbnb host pleads guilty to $8M fraud", set()),
        ("Former Google executive charged with fraud at Zorblat", set()),
        ("Ex-Microsoft CEO sentenced for fraud at his new startup", set()),
        ("Founder of Zorblat, a Facebook partner, accused of embezzlement", set()),
        ("EY fined over Wirecard fraud", set()),
        ("Investor sues AT&T over SIM swap fraud", set()),
        ("Tesla sued for fraud, but judge throws out the case", set()),
        ("Wanjiru Mbeki Charged With Wire Fraud", set()),
        ("Two Silicon Valley executives charged with fraud", set()),
        ("Voice of Zorblat CEO accused of fraud", set()),
        ("Biotech CEO charged with fraud", set()),
        ("ChatGPT accused of fraud", set()),
    ],
)
def test_only_the_accused_is_labelled_with_fraud(detect, title, expected):
    assert set(firms(detect(title), "fraud")) - {None} == expected


@pytest.mark.parametrize(
    "title",
    [
        "Is Google planning layoffs?",
        "Ask HN: Laid off by Google, what now",
        "What I learned from the Google layoffs",
        "Tesla denies reports of layoffs",
        "Tesla denies that it defrauded investors",
        "Tesla says it is not laying off workers",
        "Google may lay off thousands",
        "Google layoffs rumored",
        "Apple in talks to buy Netflix",
        "Apple won't buy Tesla",
        "Tesla cleared of fraud",
        "Oracle lied to me",
        "Microsoft acquires Skype (2011)",
        "Google announces new loss function",
        "Lightning strike hits Google",
        "Government shutdown hits Boeing",
        "Rust 1.80 released",
        "Will Intel lay off more staff",
        "YouTube gives copyright strike to developers",
        "Comcast, Mozilla strike privacy deal",
        "Students walk out of Google talk",
    ],
)
def test_what_is_not_reported_as_news_gets_no_label(detect, title):
    assert detect(title) == []


@pytest.mark.parametrize(
    "title",
    ["Google warns of ransomware attack on retailers", "Google sues hackers who robbed customers"],
)
def test_who_tells_of_an_attack_is_not_its_victim(detect, title):
    assert "google" not in firms(detect(title), "damage")


def test_an_attack_is_no_strike(detect):
    assert firms(detect("Hackers strike Boeing"), "strike") == []


def test_a_lead_gives_its_sentence(detect):
    sentence = "Intel said on Tuesday that it will lay off 4,000 employees."
    (event,) = detect("A hard week", f"Home\nSubscribe\n{sentence} Shares were little changed.")
    assert (event.name, event.company, event.sentence) == ("layoffs", "intel", sentence)
    assert not event.in_title


def test_a_lead_names_the_firm_that_a_title_leaves_out(detect):
    text = "Dropbox will shut down its photo service in January, the company announced today."
    (event,) = detect("Photo service is shutting down", text)
    assert (event.name, event.company, event.in_title) == ("shutdown", "dropbox", True)


@pytest.mark.parametrize(
    "text",
    [
        "Stripe, which laid off 300 people last year, has a pleasant billing API.",
        "In October 2021, Intel laid off 4,000 employees.",
        "This is a long essay about databases. " * 20 + "Intel will lay off 4,000 employees.",
    ],
)
def test_background_and_the_body_are_not_news(detect, text):
    assert detect("Notes on billing", text) == []


def test_adjustments_change_the_result_and_the_version():
    adjustments = pack({"layoffs": {"zebra": -30.0}})
    title = "Zebra lays off 300 employees"
    assert firms(EventDetector().detect(title), "layoffs") == ["Zebra"]
    assert EventDetector(adjustments).detect(title) == []
    assert detector_version(adjustments) != detector_version(None)


CUE_WORDS = [cue.replace("_", " ") for line in read_lines("cues.txt") for cue in line[2:]]
GLUE = (
    "Google Oracle Zorblat CEO Inc. HN 's of by for and to is that after says , : ( ) ? . - $5M İ"
)
WORDS = st.sampled_from(CUE_WORDS) | st.sampled_from(GLUE.split()) | st.text(max_size=3)


@given(st.lists(st.lists(WORDS, max_size=12).map(" ".join), min_size=2, max_size=2))
def test_any_text_gives_distinct_events_that_quote_it(detect, texts):
    title, text = texts
    events = detect(title, text + ".")
    assert len({(e.name, e.company, e.company_name) for e in events}) == len(events)
    for event in events:
        assert event.name in EVENT_NAMES
        assert title_threshold(event.name) <= event.confidence <= 1
        assert event.sentence in title or event.sentence in text + "."
        assert (event.company_name or "") in event.sentence


@given(st.lists(st.sampled_from(["We saw the old dog run off. ", "Menu\n", " ", "Yes! ", "é"])))
def test_lead_offsets_point_at_their_sentences(parts):
    text = "".join(parts)
    for sentence, offset in lead_sentences(text):
        assert text[offset : offset + len(sentence)] == sentence
