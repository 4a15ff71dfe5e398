import gzip
import re
from urllib.parse import urlsplit

import pytest

from techtrends.web.assets import STATIC
from techtrends.web.ui import PAGES


def test_assets_are_fingerprinted_compressed_and_written_nowhere(client, data):
    before = set(STATIC.rglob("*"))
    addresses = set(re.findall(r'"(/assets/[^"]+)"', client.get("/").text))
    assert len(addresses) > 5
    for address in addresses:
        assert re.fullmatch(r"/assets/\w+\.[0-9a-f]{12}[./][\w/.-]+", address)
        plain, packed = (
            client.get(address),
            client.get(address, headers={"Accept-Encoding": "gzip"}),
        )
        assert gzip.decompress(packed.data) == plain.data
        assert "immutable" in plain.headers["Cache-Control"]
    assert set(STATIC.rglob("*")) == before
    assert client.get("/assets/js.000000000000/main.js").status_code == 404


@pytest.mark.parametrize("path", PAGES.values())
def test_a_page_allows_no_inline_code_and_no_other_site(client, path):
    response = client.get(re.sub("<.*>", "1", path))
    policy = response.headers["Content-Security-Policy"]
    assert response.status_code == 200
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


def test_an_address_stays_text_and_a_wrong_one_gets_a_page(client):
    assert "<b>" not in client.get('/explore/company/"><b>').text
    response = client.get("/explore/post/abc")
    assert response.status_code == 404
    assert "There is no such page" in response.text


def test_an_unknown_address_is_a_page_for_a_browser_and_json_for_a_program(client):
    as_browser = {"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8"}
    response = client.get("/rivals", headers=as_browser)
    assert response.status_code == 404 and "There is no such page" in response.text
    assert client.get("/rivals", headers={"Accept": "*/*"}).json["message"]
    assert client.get("/rivals").json["message"]
    assert client.get("/documents/0", headers=as_browser).json["message"]


def test_pages_work_under_a_prefix_and_stay_out_of_openapi(client):
    html = client.get("/", base_url="http://localhost/trends").text
    assert all(link.startswith("/trends/") for link in re.findall(r'(?:href|src)="(/[^"]*)', html))
    assert not set(PAGES.values()) & set(client.get("/openapi.json").json["paths"])


def test_a_page_names_all_the_scripts_that_it_needs_and_no_other_pages(new_page):
    page, fetched = new_page(), set()
    page.on("request", lambda request: fetched.add(urlsplit(request.url).path))
    named = set(re.findall(r'"(/assets/[^"]+\.js)"', page.goto("/explore").text()))
    assert {path for path in fetched if path.endswith(".js")} == named
    assert not [path for path in named if path.endswith("/pages/status.js")]


def test_no_script_nests_template_literals():
    """rjsmin would take the inner one for code, and drop its spaces."""
    nested = re.compile(r"\$\{[^{}]*`")
    assert [
        path.name
        for path in (STATIC / "js").rglob("*.js")
        if nested.search(path.read_text("utf-8"))
    ] == []
