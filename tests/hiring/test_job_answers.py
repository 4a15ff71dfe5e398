"""Search, charts, salaries and the other figures of jobs."""

import csv
import io
from xml.etree import ElementTree

import pytest

from techtrends.analysis.terms.job_talk import JobTalk
from techtrends.analysis.terms.report import Window
from techtrends.analysis.terms.talk import Said
from techtrends.analysis.trends.demand import Demand
from techtrends.workspace import Workspace
from tests.hiring.threads import job, say, thread
from tests.support import publish

MONTHS = [f"{year}-{month:02}" for year in (2023, 2024) for month in range(1, 13)]
MONTHS.remove("2023-06")
STRIPE = (
    "Stripe, Inc. | Backend Engineer | Berlin, Germany | ONSITE | €80k-€100k | Visa sponsorship"
    "\n\nWe use Haskell, and our founders come from Google. See https://pay.example.com/jobs"
)


def jobs_of(month):
    """Rust takes the place of PHP in 2024, and October 2024 is all about Kotlin."""
    for n in range(40):
        stack = ["Python and Django", "Rust" if month > "2024" else "PHP", "Java", "Scala"][n % 4]
        stack += ", Kotlin" * (n == 0 or month == "2024-10")
        terms = f"REMOTE | ${100 + 10 * n}k" if n < 11 else "ONSITE"
        yield job(f"Firm{n}x{month[-2:]} | Engineer | {terms}\n\nOur stack is {stack}.", month)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("jobs"))
    say(workspace, *(each for month in MONTHS for each in jobs_of(month)))
    say(workspace, job(STRIPE, "2024-03", when="2024-04-09T10:00", id=10))
    say(workspace, job("Quill & Ink | Designer | London | No remote\n\n=We use Stripe.", "2024-03"))
    publish(workspace, *map(thread, MONTHS))
    return workspace


def found(tt, query, start=None, end=None):
    return tt.search(query or None, in_="jobs", match="exact", from_=start, to=end, limit=1).total


def test_a_link_is_sought_in_the_jobs_text(tt):
    assert [found(tt, f"pay.example.com/{page}") for page in ("jobs", "blog")] == [1, 0]


def test_a_result_has_its_job_and_its_threads_month(client):
    [result] = client.get("/search?query=haskell&in=jobs&from=2024-03-01&to=2024-03-31").json[
        "results"
    ]
    assert (result["month"], result["time"][:10]) == ("2024-03", "2024-04-09")
    assert result["job"].pop("company").startswith("Stripe")
    assert result["job"] == {
        "roles": ["Backend Engineer"],
        "locations": ["Berlin, Germany"],
        "remote": "onsite",
        "salary": {"min": 80_000, "max": 100_000, "currency": "EUR"},
        "visa": True,
        "topics": ["haskell"],
    }


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 42),
        ("company:stripe", 1),
        ("company:google", 0),
        ('company:"Quill and Ink"', 1),
        ("remote:remote", 11),
        ("remote:no -location:london", 30),
        ("location:berlin", 1),
        ("location:europe", 2),
        ("location:nowhereland", 0),
        ("visa:yes", 1),
        ("visa:no", 0),
        ("salary:any", 12),
        ("salary:eur", 1),
        ("salary:€90k", 1),
        ("salary:EUR90001", 0),
        ("salary:$150,000", 6),
        ("salary:USD50k..110k", 2),
    ],
)
def test_fields(tt, query, count):
    assert found(tt, query, "2024-03-01", "2024-03-31") == count


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/search?query=remote:remote", "needs in=jobs"),
        ("/trends?query=visa:yes&in=comments", "needs in=jobs"),
        ("/stories?query=location:berlin", "needs in=jobs"),
        ("/search?query=remote:maybe&in=jobs", "hybrid"),
        ("/search?query=salary:150k&in=jobs", "currency"),
        ("/search?query=salary:USD9k..1k&in=jobs", "below"),
        ("/search?query=title:rust&in=jobs", "jobs have no title"),
        ("/search?query=rust&in=jobs&group=thread", "not grouped"),
        ("/search?in=jobs&remote=remote", "as in remote:"),
        ("/salaries?location=berlin", "as in location:"),
        ("/search?query=rust&author=ann", "as in author:"),
        ("/search?query=news.ycombinator.com/item?id=1&in=jobs", "a month's dates"),
        ("/search?query=https://News.YCombinator.com/item?id=1&in=jobs", "a month's dates"),
        ("/search?in=comments", "'query': it is missing"),
        ("/hiring?query=event:layoffs", "not to jobs"),
        ("/salaries?currency=dollars", "USD"),
    ],
)
def test_what_does_not_apply_is_refused(client, path, cause):
    reply = client.get(path)
    assert reply.status_code == 400 and cause in reply.json["message"]


@pytest.mark.parametrize("interval", ["month", "year"])
def test_a_point_opens_to_exactly_its_jobs(tt, interval):
    for point in tt.trends("haskell OR rust", in_="jobs", interval=interval).series[0].points:
        assert point.count == found(tt, "haskell OR rust", point.start, point.end)
        assert point.total == found(tt, "", point.start, point.end)
        assert not point.partial


def test_a_chart_has_intervals_gaps_growth_and_spikes(tt):
    chart = tt.trends(["topic:rust", "java", "kotlin"], in_="jobs")
    rust, java, kotlin = chart.series
    assert (java.points[0].low, java.points[0].high) == pytest.approx((0.1419, 0.4019), abs=1e-4)
    assert (java.points[5].share, java.points[5].coverage) == (None, 0)
    assert [(str(gap.start), str(gap.end)) for gap in chart.gaps] == [("2023-06-01", "2023-06-30")]
    assert rust.growth.low > 0 and java.growth.low < 0 < java.growth.high
    assert str(rust.growth.after.end) == "2024-12-31" and not chart.breaks
    [spike] = kotlin.spikes
    assert "October 2024" in spike.post.title and spike.threads[0].count == spike.count == 40


def test_rising_terms_are_of_the_newest_year(tt):
    terms = tt.topics(in_="jobs")
    assert (str(terms.from_), str(terms.to), terms.total) == ("2024-01-01", "2024-12-31", 482)
    assert "rust" in [term.term.lower() for term in terms.results]


def test_terms_are_not_the_form_that_jobs_fill_in(workspace):
    text = (
        "Acme | Backend Engineer | New York, NY | 200k USD\n\nWe use Redis, Kafka and Delta Lake."
    )
    said = [Said(n, n, f"u{n}", text) for n in range(5)]
    talk = JobTalk(said, workspace.topics, Window(0, 5), least=2)
    tried = ("backend engineer", "york", "ny", "200k usd", "redis kafka", "redis", "delta lake")
    kept = [term for term in tried if talk.is_term(talk.vocabulary.find(term.split()))]
    assert kept == ["redis", "delta lake"]


def test_facets_open_to_their_jobs(tt):
    facets = tt.search("-firm0x03 haskell OR designer", in_="jobs").facets
    assert {each.label for each in facets["company"]} == {"Stripe", "Quill & Ink"}
    for name, values in facets.items():
        for each in values:
            assert found(tt, f'haskell OR designer {name}:"{each.value}"') == each.count


def test_csv_and_atom(client):
    [row] = csv.DictReader(io.StringIO(client.get("/search?query=haskell&in=jobs&format=csv").text))
    assert (row["salary_min"], row["currency"], row["visa"]) == ("80000", "EUR", "true")
    feed = ElementTree.fromstring(client.get("/search?query=haskell&in=jobs&format=atom").data)
    assert "Backend Engineer | Berlin" in feed.findtext("{*}entry/{*}title")


def test_salaries_are_of_one_currency_and_never_of_too_few(tt):
    reply = tt.salaries(interval="month", from_="2024-03-01", to="2024-03-31")
    [row] = reply.results
    assert (row.jobs, row.count, row.q1, row.median, row.q3) == (42, 11, 125_000, 150_000, 175_000)
    assert [(each.currency, each.count) for each in reply.currencies] == [("USD", 11), ("EUR", 1)]
    assert found(tt, reply.query, row.start, row.end) == row.count
    euros = tt.salaries(currency="eur").overall
    assert (euros.count, euros.median) == (1, None)
    assert tt.salaries("designer").notices == ["None of these jobs states a yearly salary."]


def test_every_figure_of_hiring_opens_to_its_jobs(tt):
    reply = tt.hiring("engineer")
    assert [each.topic for each in reply.rising] == ["rust", "kotlin"]
    assert [each.topic for each in reply.falling] == ["php"]
    assert reply.together[0].topics == ["django", "python"]
    recent, earlier, march = reply.recent, reply.earlier, reply.results[14]
    for each in (*reply.technologies, *reply.rising, *reply.together, *reply.employers):
        assert found(tt, each.query, recent.start, recent.end) == each.count
    assert found(tt, reply.falling[0].query, earlier.start, earlier.end) == 110
    assert (march.jobs, march.total, march.remote, march.onsite) == (41, 42, 11, 30)
    assert tt.hiring("company:stripe").total == 1


def test_one_firm_that_repeats_itself_is_no_rise():
    steady = [(firm, ["java"]) for firm in range(100)]
    before = Demand(steady)
    assert Demand(steady + [(500, ["zig"])] * 30).shifts(before, 0.05) == {}
    assert [*Demand(steady + [(n, ["zig"]) for n in range(30)]).shifts(before, 0.05)] == ["zig"]


def test_commands_and_status(workspace, cli, monkeypatch, client):
    monkeypatch.setenv("TECHTRENDS_DATA", str(workspace.settings.data))
    assert "80,000 to 100,000 EUR · visa" in cli("search", "haskell", "--in", "jobs").output
    assert "PHP 25.0% to 0.0%" in (shown := cli("hiring").output) and "labour market" in shown
    assert "150,000" in cli("salaries").output
    status = client.get("/status").json
    assert (status["jobs"], len(status["job_holdings"][0]["collected"])) == (922, 2)


def test_a_window_before_the_first_job_has_no_terms(client):
    assert client.get("/topics?in=jobs&kind=popular&to=2020-01-01").json["total"] == 0
