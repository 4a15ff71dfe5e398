import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.legal_names import without_register_note
from techtrends.analysis.companies.merging import Base
from techtrends.model import Company
from techtrends.store import companies

SEC = [
    (320193, "AAPL", "Apple Inc."),
    (1652044, "GOOGL", "Alphabet Inc."),
    (1652044, "GOOG", "Alphabet Inc."),
    (1018724, "AMZN", "AMAZON COM INC"),
    (804328, "QCOM", "QUALCOMM INC/DE"),
    (1, "ZBLX", "ZORBLAX ROBOTICS INC /DE/"),
    (2, "MRCY", "MERCURY SYSTEMS INC"),
    (3, "APLE", "Apple Hospitality REIT, Inc."),
]
ZORBLAX = Company(
    "zorblax", "Zorblax", "robots", "zorblax.example", ("Zorb", "ZBX, Inc."), ("Blax",)
)


@pytest.fixture
def load(cli, tmp_path):
    def run(content, status=0):
        path = tmp_path / "companies.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("companies", "import", path, status=status).output

    return run


def stored(db):
    with db.read() as connection:
        return {c.id: c for c in companies.unpacked(companies.packed_base(connection))}


def added(db):
    shipped = {company.id for company in shipped_companies()}
    return [company for company in stored(db).values() if company.id not in shipped]


def resolve(db, typed):
    with db.read() as connection:
        return companies.resolve_company(connection, typed)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(
            {str(n): {"cik_str": c, "ticker": t, "title": s} for n, (c, t, s) in enumerate(SEC)}
        ),
        json.dumps({"fields": ["cik", "ticker", "name"], "data": SEC}, indent=2),
        "\n".join(json.dumps({"cik": c, "name": s, "ticker": t}) for c, t, s in SEC),
    ],
    ids=["company_tickers", "company_tickers_exchange", "lines"],
)
def test_the_secs_files_join_the_shipped_base(load, db, content):
    assert "3 new" in load(content)
    assert [company.name for company in added(db)] == [
        "Apple Hospitality REIT",
        "Mercury Systems",
        "Zorblax Robotics",
    ]
    assert resolve(db, "alphabet inc.") == "google"
    assert resolve(db, "zblx") == "zorblax-robotics"
    before = stored(db)
    assert "0 new, 0 updated" in load(content)
    assert stored(db) == before


@pytest.mark.parametrize(
    "content",
    [
        "name,aliases,former_names,domain,sector\n"
        'Zorblax,"Zorb|ZBX, Inc.",Blax,zorblax.example,robots',
        (
            "\ufeffOur rivals\r\n\r\nCompany;Website;Alias;Formerly;Industry\r\n"
            " Zorblax ;https://www.Zorblax.example/about;Zorb, ZBX, Inc.;Blax;Robots\r\n;;;;\r\n"
        ).encode("utf-16-le"),
    ],
    ids=["clean", "as a spreadsheet saves it"],
)
def test_a_table(load, db, content):
    load(content)
    assert added(db) == [ZORBLAX]


def test_a_list_of_names_alone(load, db):
    load("Name\nZorblax\nQuillfeather Ltd\n")
    assert [company.id for company in added(db)] == ["quillfeather", "zorblax"]


def test_bad_rows_are_named_and_the_rest_stored(load, db):
    output = load("name,domain\nZorblax,\n,a.example\nQuill,not a domain\n---,\n", status=1)
    assert "line 3: name is missing" in output
    assert "line 4: domain: 'not a domain'" in output
    assert "line 5: name" in output
    assert [company.id for company in added(db)] == ["zorblax"]


def test_a_table_without_names_is_refused(load):
    assert "no column called name" in load("ticker,domain\nA,a.example\n", status=1)


def test_importing_again_replaces_an_entry_and_clear_undoes_all(load, cli, db):
    load("name,aliases\nZorblax,Zorb\nGoogle,Big G\n")
    load("name,aliases\nZorblax,Zbx\n")
    assert [resolve(db, name) for name in ("Zorb", "Zbx", "big g")] == [None, "zorblax", "google"]
    cli("companies", "clear", "--yes")
    assert stored(db) == {company.id: company for company in shipped_companies()}


def test_any_name_resolves_in_any_case(load, db):
    load("name\nZorblax\n")
    typed = ["apple", "APPLE", "Facebook", "twitter", "Hugging Face", "AT&T", "mcdonald’s", "nvda"]
    assert [resolve(db, name) for name in typed] == [
        *("apple", "apple", "meta", "x", "hugging-face", "att", "mcdonalds", "nvidia")
    ]
    assert resolve(db, "no such firm") is resolve(db, "?!") is None


@pytest.mark.parametrize(
    ("listed", "name"),
    [
        ("ACME CORP /DE/", "ACME CORP"),
        ("ACME MOTOR CORP/", "ACME MOTOR CORP"),
        ("Acme, Inc. / DE", "Acme, Inc."),
        ("ACME & COMPANY/MN", "ACME & COMPANY"),
        ("Acme Co., Ltd./ADR", "Acme Co., Ltd."),
        ("RE/MAX", "RE/MAX"),
    ],
)
def test_the_registers_notes_are_dropped(listed, name):
    assert without_register_note(listed) == name


@given(st.lists(st.text("aAé &.-1/", min_size=1, max_size=8).filter(lambda name: "a" in name)))
def test_adding_the_same_entries_again_adds_no_company(names):
    base = Base([])
    first = [base.add(Company("", name)).id for name in names]
    assert [base.add(Company("", name)).id for name in names] == first
    assert all(first)
