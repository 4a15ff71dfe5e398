from datetime import UTC, date, datetime

import pytest

from techtrends.analysis.hiring.threads import HiringPost, hiring_month, monthly_threads


def at(day):
    return int(datetime.fromisoformat(day).replace(hour=16, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("title", "day", "month"),
    [
        ("Ask HN: Who is hiring? (May 2024)", "2024-05-01", date(2024, 5, 1)),
        ("Ask HN: Who Is Hiring? (October 2012) ", "2012-10-01", date(2012, 10, 1)),
        ("Ask HN: Who’s Hiring? (February 2011 Edition)", "2011-01-31", date(2011, 2, 1)),
        ("Ask HN: Who is hiring? (January 2020)", "2019-12-31", date(2020, 1, 1)),
        ("Ask HN: Who is hiring? (May 2024)", "2024-05-30", date(2024, 5, 1)),
        ("Ask HN: Who is hiring? (May 2023)", "2024-05-01", None),
        ("Ask HN: Who wants to be hired? (May 2024)", "2024-05-01", None),
        ("Ask HN: Freelancer? Seeking freelancer? (May 2024)", "2024-05-01", None),
        ("Ask HN: Who is hiring interns? (May 2024)", "2024-05-01", None),
        ("Show HN: A map of Who is hiring? (May 2024)", "2024-05-02", None),
    ],
)
def test_a_title_names_its_month(title, day, month):
    assert hiring_month(title, at(day)) == month


@pytest.mark.parametrize(
    ("year", "rivals", "real"),
    [
        (2024, [("someone", 400), ("whoishiring", 3)], 1),
        (2024, [("whoishiring", 2), ("whoishiring", 500)], 1),
        (2024, [("whoishiring", None)], 0),
        (2024, [("someone", 30)], None),
        (2015, [("someone", 4), ("_whoishiring", 900)], 1),
        (2011, [("whoishiring", 5), ("someone", 280)], 1),
        (2011, [("someone", 32)], 0),
        (2011, [("someone", 3)], None),
    ],
)
def test_author_and_size_tell_the_real_thread(year, rivals, real):
    title, time = f"Ask HN: Who is hiring? (May {year})", at(f"{year}-05-01")
    posts = [HiringPost(n, title, author, time, size) for n, (author, size) in enumerate(rivals)]
    assert monthly_threads(posts) == ({} if real is None else {date(year, 5, 1): posts[real]})
