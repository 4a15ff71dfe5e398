import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from techtrends.errors import InvalidInput
from techtrends.formats import json_rows, opening, values
from techtrends.formats.dates import parse_time
from techtrends.formats.records import BadRow, FileRow
from techtrends.formats.rows import RowFile
from tests.support import at

shares_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def opened(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "rows").write_bytes(content.encode(encoding))
        return RowFile(tmp_path / "rows", ["id", "title", "time"])

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        'id,title\n1,"Café, open"\n',
        "sep=;\r\nID ;Title;\r\n1; Café, open;\r\n;;\r\n",
        "Posts by title, March\r\rtitle\tid\rCafé, open\t1",
        'id, title\n\n  \nid, title\n1, "Café, open"\n',
        '[\n  {\n    "ID": "1",\n    "title": "Café, open"\n  },\n]\n',
        '\n{"id": "1", "title": "Café, open"}\r\n \r\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(opened, content, encoding):
    assert [row.values for row in opened(content, encoding).rows()] == [
        {"id": "1", "title": "Café, open"}
    ]


def outline(file):
    return [row.values["id"] if isinstance(row, FileRow) else row.line for row in file.rows()]


def test_a_wrong_row_of_a_table_costs_no_other(opened):
    table = 'id,title\na,"Open quote\nb,Fine\nc,Commas, bare\nd,"Two\nlines"\ne,"Open again\nf,Fine'
    assert outline(opened(table)) == [2, "b", 4, "d", 7, "f"]


def test_a_wrong_element_of_an_array_costs_no_other(opened):
    assert outline(opened('[{"id": "a"},\n7,\n{"id": b},\n{"id": "c"},\n')) == ["a", 2, 3, "c", 5]


def test_an_overlong_line_is_refused_alone(opened, monkeypatch):
    monkeypatch.setattr(opening, "LONGEST_ROW", 50)
    assert outline(opened(f'{{"id": "{"x" * 200}"}}\n{{"id": "b"}}\n')) == [1, "b"]
    assert outline(opened(f"id,title\na,{'x' * 200}\nb,Fine\n")) == [2, "b"]


TITLES = st.lists(st.text('ab{}[]",;\\\n\té', min_size=1).map(lambda text: f"x{text}x"), min_size=1)


@shares_a_folder
@given(TITLES, st.sampled_from(",;\t|"))
def test_any_table_is_read_back(opened, titles, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "title"), *enumerate(titles)])
    assert [row.values["title"] for row in opened(table.getvalue()).rows()] == titles


@shares_a_folder
@given(TITLES, st.integers(1, 9), st.sampled_from([None, 2]))
def test_any_array_is_read_back_across_blocks(opened, monkeypatch, titles, block, indent):
    monkeypatch.setattr(json_rows, "_BLOCK", block)
    items = [{"title": title, "more": {"a": [title]}} for title in titles]
    assert [row.values for row in opened(json.dumps(items, indent=indent)).rows()] == items


@shares_a_folder
@given(st.sampled_from(["id,title\n", "[{", '{"']), st.text('a,"\n\r\0{}[]:\\'))
def test_debris_gives_rows_and_bad_rows_in_order(opened, start, debris):
    rows = list(opened(start + debris).rows())
    assert all(isinstance(row, FileRow | BadRow) for row in rows)
    assert [row.line for row in rows] == sorted(row.line for row in rows)


@pytest.mark.parametrize(
    "written",
    [
        "2023-12-31T22:30:00Z",
        "2024-01-01T00:30:00+02:00",
        "2023-12-31 22:30:00.000000 UTC",
        "Sun, 31 Dec 2023 17:30:00 EST",
        "January 1, 2024 12:30 AM GMT+2",
        "12/31/23 10:30 PM",
        "31.12.2023 22:30",
        "2023/12/31 22:30",
        "2023年12月31日 22:30",
        "20231231223000",
        "45291.9375",
        1704061800,
        "1704061800000",
    ],
)
def test_spellings_of_one_time(written):
    assert parse_time(written) == at("2023-12-31T22:30")


@pytest.mark.parametrize(
    "written",
    [
        "2024",
        "March 2024",
        "10:30",
        "2024-02-30",
        "24-03-15",
        "2024-01-01 10:00 IST",
        "0001-01-01",
        0,
        True,
        "1e999",
    ],
)
def test_a_time_is_never_completed_or_guessed(written):
    with pytest.raises(ValueError, match=r"^(is|lacks|has|could) "):
        parse_time(written)


@given(st.text("0123456789-/.:+ TZeMarUC", max_size=30))
def test_any_text_is_a_plausible_time_or_a_value_error(written):
    try:
        assert parse_time(written) >= at("1970-01-02")
    except ValueError as error:
        assert str(error).startswith(("is ", "lacks ", "has ", "could "))


@pytest.mark.parametrize(
    ("other", "meant"), [("25/12/2024", "2024-02-01"), ("12/25/2024", "2024-01-02")]
)
def test_other_rows_settle_the_order_of_day_and_month(opened, other, meant):
    file = opened(f"id,time\n1,01/02/2024\n2,{other}\n")
    assert file.time(next(file.rows()), "time") == at(meant)


def test_an_order_that_nothing_settles_is_refused(opened):
    file = opened("id,time\n1,01/02/2024\n2,03/04/2024\n")
    with pytest.raises(InvalidInput, match="'01/02/2024' could have the day or the month first"):
        file.time(next(file.rows()), "time")


@pytest.mark.parametrize(
    "written", [1200.0, "1,200", "1.200", "1\u202f200", "1200,0", "1,200.00", "1.2E+03", "１２００"]
)
def test_spellings_of_one_count(written):
    assert values.count(FileRow(1, {"votes": written}), "votes") == 1200


@pytest.mark.parametrize("written", ["1.000", "1,5", "about 3", "inf", "1e999", "-1", "9" * 5000])
def test_a_count_is_never_guessed(written):
    with pytest.raises(InvalidInput, match="votes: "):
        values.count(FileRow(1, {"votes": written}), "votes")
