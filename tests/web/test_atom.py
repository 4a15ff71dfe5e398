from xml.etree.ElementTree import fromstring

from tests.support import post, publish

ADDRESSES = {
    "https://a.example/a b|c?d[]={e}#f#g": "https://a.example/a%20b%7Cc?d%5B%5D=%7Be%7D#f%23g",
    "https://a.example/100%/%2F東京": "https://a.example/100%25/%2F東京",
    "http://[2001:db8::1]:81/[": "http://[2001:db8::1]:81/%5B",
}


def test_addresses_are_valid_iris(workspace, client):
    publish(workspace, *(post("Rust", url=url) for url in ADDRESSES))
    feed = fromstring(client.get("/documents?format=atom&x=|").data)
    assert {a.get("href") for a in feed.iterfind(".//*[@rel='alternate']")} == {*ADDRESSES.values()}
    assert feed.find("*[@rel='self']").get("href").endswith("x=%7C")
