import json
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.ui.support import api, serious_findings, settle, visit


def opened(page, path):
    visit(page, "/api")
    operation = page.locator(".operation", has=page.get_by_text(path, exact=True))
    operation.locator("summary").click()
    return operation


def sent(page, operation):
    with page.expect_response(lambda response: "/status" not in response.url) as response:
        operation.get_by_role("button", name="Send").click()
    settle(page)
    return response.value


def unfolded(operation):
    operation.get_by_role("button", name="Unfold all").click()
    return operation.locator("pre").inner_text()


def test_the_api_can_be_tried_in_place(page):
    visit(page, "/api")
    operation = page.locator(".operation", has=page.get_by_text("/trends", exact=True))
    operation.locator("summary").click()
    operation.locator("[name=query]").fill("rust\nzig")
    operation.locator("[name=interval]").select_option("year")
    operation.get_by_role("button", name="Send").click()
    expect(operation).to_contain_text("/trends?query=rust&query=zig&interval=year")
    expect(operation.locator("pre")).to_contain_text('"query": "zig"')
    assert serious_findings(page) == []


def test_a_long_reply_is_whole_and_folded_so_that_its_end_shows(page):
    operation = opened(page, "/search")
    operation.locator("[name=limit]").fill("100")
    reply = sent(page, operation).json()
    expect(operation.get_by_text('"next": "http')).to_be_visible()
    expect(operation.get_by_text('"title"').first).to_be_hidden()
    assert json.loads(unfolded(operation)) == reply


def test_atom_has_a_line_for_each_element(page):
    operation = opened(page, "/search")
    operation.locator("[name=format]").select_option("atom")
    feed = sent(page, operation).text()
    shown = unfolded(operation)
    assert len(shown.splitlines()) >= len(list(ElementTree.fromstring(feed).iter()))
    same = [ElementTree.canonicalize(each, strip_text=True) for each in (shown, feed)]
    assert same[0] == same[1]


def test_every_example_finds_something(new_page):
    page = new_page()
    visit(page, "/api")
    for operation in page.locator(".operation").all():
        path = operation.locator("summary code").first.inner_text()
        operation.locator("summary").click()
        if path == "/example":
            # Sending it would fetch the page, whose address is made up.
            link = operation.locator("[name=link]").input_value()
            assert api(page, "/documents", url=link)["total"] > 0
            continue
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator(".state"), path).to_have_text("200")
        is_empty = '"results": []' in operation.locator("pre").text_content()
        # Only an operator makes watches, so the demo has none.
        assert is_empty == (path == "/watches"), path
