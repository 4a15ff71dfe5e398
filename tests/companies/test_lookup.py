from urllib.parse import quote

import pytest

from tests.support import post, publish

MEANT = {
    "apple": ["Apple Inc.", "AAPL", "$aapl", "NASDAQ: AAPL", "Apple Inc. (NASDAQ:AAPL)"],
    "tesla": ["Tesla, Inc.", "Tesla Motors,Inc", "TESLA INC /DE/", "The Tesla Company"],
    "stripe": ["https://www.stripe.com", "Stripe.com", "https://docs.stripe.com/api?x=1"],
}


@pytest.fixture
def get(workspace, client):
    publish(
        workspace,
        post("Apple lays off 600 workers"),
        post("Tesla lays off a tenth of its staff"),
        post("Stripe lays off 300 employees"),
        post("Warner Music sues a startup"),
    )
    return lambda path, **query: client.get(path, query_string=query, follow_redirects=True)


def ids(companies):
    return [company["id"] for company in companies]


def test_every_edge_finds_a_company_by_its_legal_name_ticker_or_address(get):
    for company, spellings in MEANT.items():
        for typed in spellings:
            assert ids(get("/companies", query=typed).json["results"])[0] == company, typed
            assert get(f"/companies/{quote(typed, safe='')}").json["id"] == company, typed
            assert get("/search", query=f'company:"{typed}"').json["total"] == 1, typed
            assert get("/events", company=typed).json["total"] == 1, typed
    assert get("/search", query="company:https://www.stripe.com").json["total"] == 1
    assert get("/companies/stripe.com/similar").json == get("/companies/stripe/similar").json


def test_a_part_of_a_name_gets_suggestions_with_the_most_written_about_first(get):
    missing = get("/companies/Warner")
    assert missing.status_code == 404
    assert "Did you mean Warner Music or " in missing.json["message"]
    assert (
        "Try company:warner-music or " in get("/search", query="company:Warner").json["notices"][0]
    )


def test_a_near_name_is_suggested_and_never_taken_for_the_company(get):
    near = {"Microsft": "microsoft", "Apple Bank": "apple", "https://stripe.dev": "stripe"}
    for typed, company in near.items():
        reply = get("/companies", query=typed).json
        assert (reply["total"], ids(reply["suggestions"])[0]) == (0, company)
    for typed in ("zzqqx", "%", "https://", "Inc. zzqqx"):
        assert get("/companies", query=typed).json["suggestions"] == []
