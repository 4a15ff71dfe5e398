import csv
import io

import pytest

from techtrends.store import corrections
from techtrends.store.corrections import Correction
from tests.support import post, publish

LAYOFFS = "Facebook lays off 500 employees"


@pytest.fixture
def get(workspace, client):
    publish(
        workspace,
        post(LAYOFFS, "2024-01-10T10:00", url="https://news.example/cuts"),
        post(LAYOFFS, "2024-01-10T12:00", "lobsters", url="https://news.example/cuts"),
        post("Meta fined $20M by EU regulator", "2024-03-05T10:00"),
        post("Delivery startup Quillfeather lays off half of its staff", "2024-03-20T10:00"),
        post("Google acquires Fitbit for $2B", "2024-03-31T23:59"),
        post("=Using Google and Instagram less", "2024-04-02T10:00"),
    )

    def fetch(url, status=200):
        response = client.get(url)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.text

    return fetch


def brief(rows):
    return [(row["company"] or row["company_name"], row["event"]) for row in rows]


def test_companies_are_found_by_any_name_and_paged(get):
    assert get("/companies?query=FACEB")["results"][0] | {"aliases": []} == {
        "id": "meta",
        "name": "Meta",
        "sector": "internet",
        "domain": "meta.com",
        "aliases": [],
        "former_names": ["Facebook", "FB"],
        "ticker": "META",
        "posts": 3,
        "query": "company:meta",
    }
    assert [found["id"] for found in get("/companies?query=sachs")["results"]] == ["goldman-sachs"]
    assert get("/companies?query=%25")["total"] == 0
    first = get("/companies?limit=1")
    assert [page["results"][0]["id"] for page in (first, get(first["next"]))] == ["meta", "google"]


def test_a_company_has_mentions_over_time_events_and_similar_companies(get):
    meta = get("/companies/Facebook")
    assert [point["count"] for point in meta["mentions"]] == [2, 0, 1, 0]
    assert brief(meta["events"]) == [("meta", "legal"), ("meta", "layoffs")]
    assert meta["events"][1]["sentence"] == LAYOFFS
    newest = meta["recent"][0]
    assert newest["title"][newest["start"] : newest["end"]] == newest["mention"] == "Meta"
    assert brief(get("/companies/meta?from=2024-02-01")["events"]) == [("meta", "legal")]
    assert {found["key"] for found in get("/companies/google")["similar"]} & {"meta", "fitbit"}
    assert "no such company" in get("/companies/nobody", 404)["message"]


def test_events_have_one_row_per_company_event_and_story(get):
    layoffs = get("/events?event=layoffs")["results"]
    assert brief(layoffs) == [("Quillfeather", "layoffs"), ("meta", "layoffs")]
    assert (layoffs[1]["posts"], layoffs[1]["time"]) == (2, "2024-01-10T10:00:00Z")
    assert brief(get("/events?company=quillfeather")["results"]) == brief(layoffs[:1])
    assert get("/events?company=facebook")["total"] == 2
    last_day = brief(get("/events?from=2024-03-31&to=2024-03-31")["results"])
    assert ("google", "acquisition") in last_day
    assert {event for _, event in last_day} == {"acquisition"}
    assert "event" in get("/events?event=party", 400)["message"]
    assert "cursor" in get("/events?cursor=1", 400)["message"]


def test_pages_and_csv_hold_the_same_rows(get):
    whole = get("/events")["results"]
    paged, url = [], "/events?limit=1"
    while url:
        page = get(url)
        paged, url = paged + page["results"], page["next"]
    assert paged == whole
    assert brief(csv.DictReader(io.StringIO(get("/events?format=csv")))) == brief(whole)


def test_corrections_override_the_models_and_survive_a_build(get, workspace):
    with workspace.db.write() as connection:
        corrections.save(
            connection,
            [
                Correction(3, "event", "legal", False),
                Correction(4, "event", "layoffs", True, "doordash", "DoorDash"),
                Correction(5, "company", "google", False),
                Correction(6, "company", "meta", True),
                Correction(6, "event", "fraud", True, None, "Elsewhere Ltd"),
            ],
        )
    publish(workspace)
    rows = brief(get("/events")["results"])
    assert [row for row in rows if row[0] != "fitbit"] == [
        ("Elsewhere Ltd", "fraud"),
        ("doordash", "layoffs"),
        ("meta", "layoffs"),
    ]
    assert [get(f"/companies/{name}")["posts"] for name in ("meta", "google", "doordash")] == [
        4,
        1,
        1,
    ]
    assert get("/search?query=company:DoorDash event:layoffs")["total"] == 1
    assert "'=Using" in get("/events?format=csv")


@pytest.mark.parametrize(
    ("title", "company", "event"),
    [("Gmail is down", "google", "damage"), ("Target to cut 1,800 jobs", "target", "layoffs")],
)
def test_an_event_identifies_its_subject(workspace, client, title, company, event):
    publish(workspace, post(title))
    assert brief(client.get("/events").json["results"]) == [(company, event)]
    (found,) = client.get(f"/search?query=company:{company} event:{event}").json["results"]
    assert [(one["id"], one["mention"]) for one in found["companies"]] == [
        (company, title.split()[0])
    ]
