"""Which classes a title reports. None of these titles was fitted on, though some verbs were."""

import numpy as np
import pytest

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.cases import UNLISTED, Reader
from techtrends.analysis.events.detector import EventDetector
from techtrends.analysis.events.network import CAPITAL, NO_CUE, Network
from techtrends.analysis.events.screen import may_report
from techtrends.analysis.events.weights import pack
from training.events.network import Lesson, Trainer


@pytest.fixture(scope="module")
def linker():
    return Linker(shipped_companies())


@pytest.fixture(scope="module")
def classes(linker):
    shipped = EventDetector()

    def classes(title, detector=shipped):
        return {event.name for event in detector.detect(title, "", linker.link(title)[0])}

    return classes


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Fivetran, dbt Labs to merge", "acquisition"),
        ("Citymapper Joins Via", "acquisition"),
        ("Morgan Labs Joins Stripe", "acquisition"),
        ("Stripe, Advent offer to buy PayPal", "acquisition"),
        ("Adobe abandons Figma deal", "acquisition"),
        ("UK blocks Microsoft's purchase of Activision", "acquisition"),
        ("ClickHouse raises $350M Series C", "funding"),
        ("Zorblat files for IPO", "funding"),
        ("Zorblat prices IPO at $31 a share", "funding"),
        ("Meta, Google, and Salesforce announce major layoffs", "layoffs"),
    ],
)
def test_a_title_reports_its_event(classes, title, name):
    assert name in classes(title)


@pytest.mark.parametrize(
    "title",
    [
        "Hyundai to buy 'thousands' of Boston Dynamics robots",
        "Amazon Acquires 400 Acres Near New Intel Development",
        "Noam Shazeer Joins OpenAI",
        "Sam Quillfeather is joining Cloudflare",
        "Meta slashes staff stock awards",
        "Meta Keeps Delaying the Release of Its Next Headset",
        "Spotify raises prices by $2",
        "Intel to invest $20B in new factory",
        "Judge fines former senator over campaign funds",
    ],
)
def test_the_words_of_an_event_are_not_enough(classes, title):
    assert classes(title) == set()


UNLISTED_WORDINGS = [
    ("Cisco gobbles up Zorblat for $2B", "acquisition"),
    ("Zorblat pulls in $40M from Sequoia", "funding"),
    ("Dropbox mothballs its notes app", "shutdown"),
    ("Spotify hands pink slips to 300 workers", "layoffs"),
    ("Nvidia showcases desktop AI supercomputer", "launch"),
]


@pytest.mark.parametrize(("title", "name"), UNLISTED_WORDINGS)
def test_an_event_needs_no_cue(classes, linker, title, name):
    cases = Reader().title_cases(title, linker.link(title)[0])
    assert [case.cues[0].group for case in cases if case.name == name] == [UNLISTED]
    assert classes(title) == {name}


@pytest.mark.parametrize(
    "title",
    [
        "Cisco might gobble up Zorblat for $2B",
        "Cisco gobbles up Zorblat for $2B?",
        "Cisco gobbles up Zorblat for $2B (2012)",
    ],
)
def test_doubt_counts_where_there_is_no_cue(classes, title):
    assert classes(title) == set()


def test_adjustments_count_where_there_is_no_cue(classes):
    adjusted = EventDetector(pack({"shutdown": {"notes": -30.0}}))
    assert classes("Dropbox mothballs its notes app", adjusted) == set()
    assert classes("Dropbox mothballs its photo app", adjusted) == {"shutdown"}


def test_the_screen_spares_what_is_plainly_not_news():
    assert not may_report("A gentle introduction to parsing in Haskell", has_firm=False)


def test_the_network_learns_word_order_and_carries_it_to_a_like_word():
    meanings = np.eye(4, dtype=np.float32)
    vectors = dict(zip(["dog", "bites", "man", "nips"], meanings[[0, 1, 2, 1]], strict=True))

    def lesson(text, truth):
        return Lesson((text.split(), [NO_CUE] * 3, [CAPITAL] * 3), [truth], [1])

    trainer = Trainer([lesson("man bites dog", 1), lesson("dog bites man", 0)] * 24, vectors)
    trainer.fit(epochs=200)
    network = Network(trainer.names, trainer.vectors(), trainer.layers)

    def odds(text):
        return np.exp(network.scores(Reader().sentence(text, []), {})).sum()

    assert odds("Man Nips Dog") > 1 > odds("Dog Nips Man")
