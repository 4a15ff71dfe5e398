import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.companies.merging import Base
from techtrends.analysis.companies.senses import senses
from techtrends.model import Company

LINKER = Linker(shipped_companies())


def linked(title, site=None, linker=LINKER):
    return [mention.company for mention in linker.link(title, site=site)[0] if mention.company]


def in_text(text, site=None):
    return [mention.company for mention in LINKER.link("Notes", text, site)[1] if mention.company]


def linker_with(*entries):
    base = Base(shipped_companies())
    for entry in entries:
        base.add(entry)
    return Linker(base.companies.values())


def test_the_base_is_large_complete_and_unambiguous():
    base = shipped_companies()
    assert len({company.id for company in base}) == len(base) > 2000
    assert all("." in company.domain and company.sector for company in base)
    names = [name.casefold() for company in base for name in company.names]
    assert len(names) == len(set(names))


def test_senses_speak_only_of_the_base():
    base = shipped_companies()
    assert senses().usually | senses().seldom <= {name for c in base for name in c.names}
    assert {*senses().words_for, *senses().words_against} <= {company.id for company in base}


@pytest.mark.parametrize(
    ("title", "companies"),
    [
        ("Apple unveils a thinner laptop", ["apple"]),
        ("Apple Is Down", ["apple"]),
        ("Amazon cuts 9,000 more jobs", ["amazon"]),
        ("Meta fined over data transfers", ["meta"]),
        ("Shell to cut 20% of its oil exploration staff", ["shell"]),
        ("Facebook and Twitter sue Alphabet", ["meta", "x", "google"]),
        ("AT&T and Johnson and Johnson settle", ["att", "johnson-johnson"]),
        ("Fly.io moves off McDonald’s Wi-Fi", ["fly-io", "mcdonalds"]),
        ("why i left google", ["google"]),
        ("NESTLÉ RECALLS WATER", ["nestle"]),
        ("Target Corp names a new chief", ["target"]),
        ("Musk says X will charge advertisers more", ["x"]),
        ("Stripe (YC S09) raises again", ["stripe"]),
        ("Launch HN: Quillfeather Labs (YC W24) – Ink as a service", ["quillfeather-labs-yc"]),
    ],
)
def test_companies_are_linked(title, companies):
    assert linked(title) == companies


@pytest.mark.parametrize(
    "title",
    [
        "How to grow an apple from seed",
        "Apple Pie, the Easy Way",
        "Apple growers expect a poor harvest",
        "Drought dries up the Amazon",
        "Amazon River Dolphins Are Dying",
        "A Meta-Analysis of Sleep Studies",
        "Writing a Shell Script That Lasts",
        "Write Your Own Shell in C",
        "Nikola Tesla's Last Years",
        "Student Visa Rules Change",
        "A Framework for Making Decisions",
        "Running Redis in Docker",
        "The ups and downs of remote work",
        "We raised $3M for a compiler",
        "Mirror at github.com/someone/tool",
        "A long talk about compilers - YouTube",
    ],
)
def test_other_senses_are_not(title):
    assert linked(title) == []


def test_a_mention_has_its_span_and_confidence():
    title = "Ünïcode first: Nvidia’s new chip"
    (mention,), _ = LINKER.link(title)
    assert title[mention.start : mention.end] == "Nvidia"
    assert 0.9 < mention.confidence <= 1


def test_the_linked_site_raises_confidence():
    eager = Linker(shipped_companies(), threshold=0.001)
    title = "Linear goes offline"
    (elsewhere,), (at_home,) = eager.link(title)[0], eager.link(title, site="linear.app")[0]
    assert at_home.confidence > elsewhere.confidence


def test_a_full_name_settles_the_short_one():
    _, mentions = LINKER.link("Notes", "Target Corp had a bad year.\nEven so, Target is hiring.")
    assert [mention.company for mention in mentions] == ["target", "target"]


def test_a_firm_outside_the_base_has_its_name_as_written():
    (mention,), _ = LINKER.link("Delivery startup Quillfeather lays off half of its staff")
    assert mention[:2] == (None, "Quillfeather")


@pytest.mark.parametrize(
    "text",
    [
        "Share on Facebook",
        "Facebook Twitter LinkedIn Reddit Email",
        "If you liked this, follow us on Twitter, Instagram and LinkedIn for more.",
        "Click to share on Reddit (Opens in new window) and tell all of your friends.",
        "You may also sign in with Google if you have an account there.",
        "Photo: A. Person/Getty Images, taken on a cold day in the north.",
        "This site is protected by reCAPTCHA and the Google Privacy Policy applies.",
        "LONDON (Reuters) - Prices rose again on Monday.",
    ],
)
def test_page_furniture_is_no_mention(text):
    assert in_text(text) == []


def test_prose_is_linked_except_to_the_publisher():
    text = "Menu\nThe BBC has learned that Facebook knew of the leak."
    assert in_text(text) == ["bbc", "meta"]
    assert in_text(text, "www.bbc.com") == ["meta"]


def test_imported_names_are_linked_unless_they_are_plain_words():
    linker = linker_with(
        *(Company("", name) for name in ("Zorblax Inc", "Blue Harbor Robotics", "Python Corp")),
        *(Company("", name) for name in ("Open Source LLC", "Pattern Group")),
        Company("", "Machine Learning Ltd", domain="ml.example"),
    )
    assert linked("Inside Zorblax", linker=linker) == ["zorblax"]
    assert linked("A Week At Blue Harbor Robotics", linker=linker) == ["blue-harbor-robotics"]
    assert linked("Python Corp is sold", linker=linker) == ["python"]
    assert linked("Open Source Machine Learning In Python: A Pattern", linker=linker) == []
    assert linked("Machine Learning is hiring", "ml.example", linker) == ["machine-learning"]


def test_a_short_list_is_trusted_more_than_a_register():
    title = "Umbrella launches a new database"
    assert linked(title, linker=linker_with(Company("", "Umbrella"))) == ["umbrella"]
    assert linked(title, linker=linker_with(Company("", "Umbrella", ticker="UMB"))) == []


def test_the_site_chooses_between_namesakes():
    linker = linker_with(Company("", "Stripe", domain="stripe.example"))
    assert linked("Stripe raises prices", linker=linker) == ["stripe"]
    assert linked("Stripe raises prices", "stripe.example", linker) == ["stripe-2"]


PIECES = st.sampled_from(
    [*"Apple X Inc ( YC W24 ) . - & , 's startup raises Labs İ ß \u00ad on".split(), " ", " ", "\n"]  # noqa: SIM905
)
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=25).map("".join)


@given(TEXTS, TEXTS)
def test_spans_are_ordered_and_spell_a_name(title, text):
    for source, mentions in zip((title, text), LINKER.link(title, text), strict=True):
        end = 0
        for mention in mentions:
            assert end <= mention.start < mention.end <= len(source)
            if mention.company in ("apple", "x"):
                assert mention.name.lower() in source[mention.start : mention.end].lower()
            end = mention.end
