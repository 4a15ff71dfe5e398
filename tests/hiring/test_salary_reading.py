import random

import pytest

from techtrends.analysis.hiring.reader import read_job


def salary(said):
    return read_job(f"Velmora | Engineer | {said}").salary


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("$120-150k + equity", (120_000, 150_000, "USD")),
        ("$80k-$100k+ and equity", (80_000, 100_000, "USD")),
        ("£35-47.5k", (35_000, 47_500, "GBP")),
        ("60.000 - 80.000 € p.a.", (60_000, 80_000, "EUR")),
        ("CHF 110'000", (110_000, 110_000, "CHF")),
        ("$120k-$150k CAD", (120_000, 150_000, "CAD")),
        ("A$140k+", (140_000, None, "AUD")),
        ("Up to £90k", (None, 90_000, "GBP")),
        ("up-to £90k", (None, 90_000, "GBP")),
        (">= £90k", (90_000, None, "GBP")),
        ("Toronto | $120k", (120_000, 120_000, "CAD")),
        ("Toronto | $120k USD", (120_000, 120_000, "USD")),
        ("Toronto or Boston | $120k", (120_000, 120_000, "USD")),
        ("Berlin | 60-80k", (60_000, 80_000, "EUR")),
        ("Remote | 60-80k", (60_000, 80_000, None)),
        ("£80k - $120k", (80_000, 80_000, "GBP")),
        ("€90k / $100k", (90_000, 90_000, "EUR")),
        ("$100k (€90k)", (100_000, 100_000, "USD")),
        ("¥8M-¥12M", (8_000_000, 12_000_000, "JPY")),
        ("20-30 LPA", (2_000_000, 3_000_000, "INR")),
        ("$150k and 401k", (150_000, 150_000, "USD")),
        ("Oslo\n\nWe raised $500k. We pay $130,000 a year.", (130_000, 130_000, "USD")),
    ],
)
def test_yearly_salaries(said, expected):
    assert salary(said) == expected


@pytest.mark.parametrize(
    "said",
    [
        "$75-$100/hour",
        "$15-20k/month",
        "Monthly salary: €15,000-18,000",
        "PLN 20-28k",
        "£500-600 per day",
        "$20M raised",
        "We raised $750k",
        "$500k seed",
        "We saved each client $100,000 per year",
        "Homes here sell for $150,000 to $400,000",
        "Competitive salary, 401k",
        "$50-100k in equity",
        "Good salary + $50k-$100k equity",
        "Our customers pay us $50k-$200k a year",
        "We close $100k-$500k deals",
        "Equity: $50k-$100k",
        "$20k signing bonus",
        "0.5-1.5%",
        "50-100k users",
        "https://velmora.example/jobs/120000-150000",
    ],
)
def test_other_sums_are_no_salary(said):
    assert salary(said) is None


def test_a_range_is_read_however_it_is_written_and_only_if_yearly():
    draw = random.Random(17)
    marks = {"$": "USD", "€": "EUR", "£": "GBP", "CA$": "CAD", "AUD ": "AUD", "CHF ": "CHF"}
    for _ in range(500):
        low = draw.randrange(30, 250)
        high = low + draw.randrange(1, 100)
        mark, currency = draw.choice(list(marks.items()))
        scale = draw.choice(["k", "K", ",000", ".000", "000", " 000"])
        first = f"{low}{draw.choice([scale, ''] if scale in 'kK' else [scale])}"
        dash = draw.choice(["-", " - ", "–", " — ", " to "])
        written = draw.choice(
            [
                f"{mark}{first}{dash}{draw.choice([mark, ''])}{high}{scale}",
                f"{first}{dash}{high}{scale} {currency}",
            ]
        )
        lead = draw.choice(["", "Salary: ", "$20M raised | ", "401k | ", "$90/hr or "])
        tail = draw.choice(["", "/year", " + equity", " | 0.5%", " per annum"])
        assert salary(lead + written + tail) == (low * 1000, high * 1000, currency), written
        rate = draw.choice(["/month", " per month", " a week", " monthly", " in stock"])
        assert salary(lead + written + rate) is None, written
