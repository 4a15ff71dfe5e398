import random

import pytest

from techtrends.analysis.hiring.places import places_named, wider_places
from techtrends.analysis.hiring.reader import LONGEST_JOB, read_job
from techtrends.analysis.hiring.records import JobFacts, Salary


def test_a_heading_with_bars():
    assert read_job(
        "Tarnwick (YC W21) | iOS and Android Engineers, Product Designer | Berlin or NYC | "
        "REMOTE (EU) | €70-90k + 0.5% | VISA | https://tarnwick.example\n\nWe raised $20M."
    ) == JobFacts(
        "Tarnwick",
        ("iOS and Android Engineers", "Product Designer"),
        ("Berlin, Germany", "New York, NY", "Europe"),
        "remote",
        Salary(70_000, 90_000, "EUR"),
        True,
    )


def test_a_job_seeker_in_the_wrong_thread_offers_nothing():
    assert (
        read_job("SEEKING WORK\nLocation: Oslo\nRemote: Yes\nWilling to relocate: No") == JobFacts()
    )


def test_prose():
    assert read_job(
        "Portland, ME - full time\n\nNorvane Labs is looking for a Rails developer to join us. "
        "Sorry, no remote, and we can’t sponsor. The salary is $95,000."
    ) == JobFacts(
        "Norvane Labs",
        ("Rails developer",),
        ("Portland, ME",),
        "onsite",
        Salary(95_000, 95_000, "USD"),
        False,
    )


@pytest.mark.parametrize("text", ["", " \n", "|||", "Is this thread late?", "谢谢"])
def test_what_is_not_said_is_none(text):
    assert read_job(text) == JobFacts()


@pytest.mark.parametrize(
    ("text", "company"),
    [
        ("Senior Engineer | Velmora | Paris", "Velmora"),
        ("Austin, TX | Remote | Velmora, Inc. | QA", "Velmora, Inc."),
        ("Lead Bank | Engineer", "Lead Bank"),
        ("https://velmora.io | Engineer | Remote", "velmora.io"),
        ("Velmora - maps for miners | Engineer", "Velmora"),
        ("Company: Velmora\n\nLocation: Oslo", "Velmora"),
        ("Chicago, IL\n\nCome and work on Blue Heron. See https://blueheron.com", "Blue Heron"),
        ("London - Python developer\n\nAt Velmora, we map mines.", "Velmora"),
        ("San Francisco, CA - Senior Designer\n\nWe are a small startup.", None),
        (f"Oslo - Designer\n\n{'We map mines. ' * 7}Compensation is good.", None),
        (f"Oslo - Designer\n\n{'We map mines. ' * 7}Lantern is hiring.", "Lantern"),
        ("Fresh news\n\nVelmora | Oslo | https://velmora.io", "Velmora"),
        ("Velmora\n\nMaps | Oslo | https://maps.com https://velmora.io", "Velmora"),
    ],
)
def test_company(text, company):
    assert read_job(text).company == company


@pytest.mark.parametrize(
    ("written", "roles"),
    [
        ("Multiple roles", ()),
        ("Junior to Senior Engineer", ("Junior to Senior Engineer",)),
        ("Senior | Data Engineer @ Velmora", ("Data Engineer",)),
        ("Designer (https://velmora.example)", ("Designer",)),
        ("Multiple Roles (SRE, Data Engineer)", ("SRE", "Data Engineer")),
        ("Engineer, Developer Tools", ("Engineer, Developer Tools",)),
        ("Hiring a Designer and a Writer in Oslo", ("Designer", "Writer")),
    ],
)
def test_roles_in_the_heading(written, roles):
    assert read_job(f"Velmora | {written}").roles == roles


def test_roles_on_lines_of_their_own():
    text = "Velmora | Oslo\n\nWe need:\n- Data Scientist\n- Staff Engineer (Go)\n- A love of maps"
    assert read_job(text).roles == ("Data Scientist", "Staff Engineer")


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("| ONSITE only", "onsite"),
        ("| No remote", "onsite"),
        ("| Remote: no", "onsite"),
        ("\n\nRemote-friendly? Sadly not.", "onsite"),
        ("\n\nIs remote OK? No. We sit together.", "onsite"),
        ("| Remote OK? No problem", "remote"),
        ("| REMOTE not possible", "onsite"),
        ("| Onsite (remote during COVID)", "onsite"),
        ("| ONSITE\n\nWe work with remote teams.", "onsite"),
        ("| Onsite or Remote", "remote"),
        ("| No recruiters, remote OK", "remote"),
        ("| Remote (not US)", "remote"),
        ("| REMOTE | Hybrid Cloud Engineer", "remote"),
        ("| Hybrid", "hybrid"),
        ("| Onsite 3 days a week", "hybrid"),
        ("| Partially remote", "hybrid"),
        ("| Remote Sensing Scientist", None),
        ("\n\nWe are not currently able to offer remote work.", "onsite"),
        ("\n\nWe're not yet ready for remote hires.", "onsite"),
        ("\n\nWe don't have remote positions.", "onsite"),
        ("\n\nWe haven't found a way to allow remote work.", "onsite"),
        ("\n\nNo contractors or remote workers.", "onsite"),
        ("\n\nRemote applicants will not be considered.", "onsite"),
        ("\n\nRemote is not a possibility.", "onsite"),
        ("\n\nRemote candidates need not apply.", "onsite"),
        ("\n\nNeither remote work nor a visa is on offer.", "onsite"),
        ("| Remote ❌", "onsite"),
        ("\n\nYou don't have to work remotely, but you may.", "remote"),
        ("\n\nYou can work remotely.", "remote"),
        ("\n\nThere is a call, and then an onsite interview.", None),
    ],
)
def test_workplace(said, kind):
    assert read_job(f"Velmora | Oslo {said}").remote == kind


@pytest.mark.parametrize(
    ("said", "visa"),
    [
        ("| ONSITE, VISA", True),
        ("| No remote, VISA", True),
        ("| H1B OK", True),
        ("| NO VISA", False),
        ("| Visa: no", False),
        ("\n\nWe sponsor visas.", True),
        ("\n\nWe can't sponsor.", False),
        ("\n\nWe are unable to provide visa sponsorship.", False),
        ("\n\nVisa sponsorship is not available.", False),
        ("\n\nYou must already hold a valid visa.", False),
        ("\n\nWe aren't prepared to offer H1B sponsorship.", False),
        ("\n\n*Visa sponsorship:* no", False),
        ("\n\nVisa sponsorship:    not available", False),
        ("\n\nVisa sponsorship is something we can't do yet.", False),
        ("\n\nWe are not able to provide work authorization or sponsor visas.", False),
        ("\n\nWe are too young to sponsor visas.", False),
        ("\n\nWe don't have the lawyers to provide visas.", False),
        ("\n\nSponsorship for this role is not available.", False),
        ("| Remote/Visa no", False),
        ("\n\nVisas are no problem.", True),
        ("\n\nWe don't hesitate to offer visa sponsorship.", True),
        ("\n\nWe sponsor conferences.", None),
        ("\n\nWe are backed by Visa.", None),
    ],
)
def test_visa(said, visa):
    assert read_job(f"Velmora | Oslo {said}").visa is visa


@pytest.mark.parametrize(
    ("written", "locations"),
    [
        ("SF, NYC", ("San Francisco, CA", "New York, NY")),
        ("Cambridge, UK", ("Cambridge, United Kingdom",)),
        ("Cambridge, MA, USA", ("Cambridge, MA",)),
        ("London, Ontario", ("London, Canada",)),
        ("Paris, US", ("Paris, France", "United States")),
        ("Washington, D.C.", ("Washington, DC",)),
        ("Seattle, Washington", ("Seattle, WA",)),
        ("München / Zurich", ("Munich, Germany", "Zürich, Switzerland")),
        ("Boston, New York", ("Boston, MA", "New York, NY")),
        ("Rochester, New York", ("Rochester, NY",)),
        ("Mobile, AL", ("Mobile, AL",)),
        ("Rome, NY, USA", ("Rome, NY",)),
        ("Oslo, Amsterdam, NY", ("Oslo, Norway", "Amsterdam, Netherlands", "New York, NY")),
        ("London, NY", ("London, United Kingdom", "New York, NY")),
        ("Brisbane, CA", ("California",)),
        ("Toronto, CA", ("Toronto, Canada",)),
        ("Quillby Point, NJ", ("New Jersey",)),
        ("Quillby, NS, Canada", ("Nova Scotia",)),
        ("Remote, CA", ()),
        ("Quillby, DE", ()),
        ("Remote (APAC, Africa)", ("Asia-Pacific", "Africa")),
        ("Remote OK (US)", ("United States",)),
        ("Remote (anywhere except the US)", ()),
        ("Remote (US, excluding Ohio and Texas) or Oslo", ("United States", "Oslo, Norway")),
        ("Remote (non-US), Oslo", ("Oslo, Norway",)),
        ("Remote for exceptional people in Norway", ("Norway",)),
        ("Norway OR US", ("Norway", "United States")),
        ("Bend, OR, US", ("Bend, OR",)),
        ("Kent, UK", ("Kent",)),
        ("Phoenix", ("Phoenix, AZ",)),
        ("Elixir/Phoenix Engineer", ()),
        ("Mobile Engineer", ()),
        ("Come and join us", ()),
    ],
)
def test_locations(written, locations):
    assert read_job(f"The Boston Ledger | {written}").locations == locations


@pytest.mark.parametrize(
    ("typed", "written", "is_found"),
    [
        ("berlin", "Berlin", True),
        ("germany", "Berlin", True),
        ("europe", "Berlin", True),
        ("berlin", "Germany", False),
        ("nyc", "Brooklyn", True),
        ("new york", "NYC", True),
        ("san francisco", "SF Bay Area", True),
        ("san francisco", "Palo Alto", False),
        ("bay area", "Palo Alto", True),
        ("usa", "Austin", True),
        ("uk", "Edinburgh", True),
        ("cambridge", "Cambridge, UK", True),
        ("cambridge, ma", "Cambridge, UK", False),
        ("portland, or", "Portland, Oregon", True),
        ("rome, ny", "Rome, NY", True),
        ("italy", "Rome, NY", False),
        ("Richmond, CA", "Richmond, California", True),
    ],
)
def test_a_typed_place_finds_the_places_within_it(typed, written, is_found):
    (location,) = read_job(f"Velmora | {written}").locations
    assert places_named(typed)
    assert bool(set(places_named(typed)) & set(wider_places(location))) == is_found


@pytest.mark.parametrize("typed", ["", "xyzzy", "berlin xyzzy"])
def test_an_unknown_place_is_nowhere(typed):
    assert places_named(typed) == ()


def test_any_jumble_is_read_within_bounds():
    draw = random.Random(17)
    pieces = "| \n ( ) , - / : . $ € 120 k 000 to no remote visa İ ﷺ ² Paris Engineer is @ www."
    for _ in range(300):
        text = "".join(draw.choices([*pieces.split(" "), *" " * 9], k=draw.randrange(80)))
        job = read_job(text)
        assert job.company != ""
        assert all(job.roles)
        assert all(location in places_named(location) for location in job.locations)
    assert read_job("x" * LONGEST_JOB + " Salary: $100k").salary is None
