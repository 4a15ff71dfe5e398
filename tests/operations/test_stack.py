import http.client
import os
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import requests

from techtrends.workspace import Workspace
from tests.programs import free_port, memcached, stack
from tests.standins.web import Site
from tests.support import post, publish
from tests.web.test_example import ARTICLE


@pytest.fixture(scope="module")
def site():
    # A short path, since a socket's may have only about a hundred bytes.
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        folder, port = Path(name), free_port()
        patch.setenv("TECHTRENDS_DATA", str(folder / "data"))
        patch.setenv("TECHTRENDS_CACHE__MEMCACHED", f"127.0.0.1:{port}")
        patch.setenv("TECHTRENDS_SERVER__EXAMPLES_PER_MINUTE", "2")
        patch.setenv("TECHTRENDS_FETCH__ALLOW_LOOPBACK", "true")
        workspace = Workspace.open()
        with memcached(port), stack(folder, dict(os.environ)) as url:
            publish(workspace, *(post(f"Rust note {n}") for n in range(50)))
            yield url, workspace, folder


def status_from(address, url, path, **headers):
    connection = http.client.HTTPConnection(
        url.removeprefix("http://"), source_address=(address, 0)
    )
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read()


def test_replies_are_compressed_cached_for_all_workers_and_revalidated(site):
    address = f"{site[0]}/search?query=rust&limit=30"
    first = requests.get(address)
    assert (first.headers["Content-Encoding"], first.headers["X-Cache"]) == ("gzip", "miss")
    assert first.json()["next"].startswith(site[0])
    assert {requests.get(address).headers["X-Cache"] for _ in range(10)} == {"hit"}
    assert (
        requests.get(address, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    )


def test_assets_come_from_nginx_and_may_be_kept(site):
    script = re.search(r"/assets/js\.\w+/main\.js", requests.get(site[0]).text)[0]
    requests.get(site[0] + script)
    headers = requests.get(site[0] + script).headers
    assert headers["X-Asset-Cache"] == "HIT" and "immutable" in headers["Cache-Control"]


def test_first_visits_from_one_address_fit_the_rate_limit(site):
    assets = set(re.findall(r'"(/assets/[^"]+)"', requests.get(f"{site[0]}/explore").text))
    paths = [*assets, "/healthz"] * 10
    assert {status_from("127.0.0.5", site[0], path)[0] for path in paths} == {200}


def test_the_longest_query_fits_and_more_is_refused_in_json(site):
    address = f"{site[0]}/search?query={'東' * 4000}"
    assert requests.get(address, headers={"Referer": requests.utils.requote_uri(address)}).ok
    for reply in (
        requests.get(address * 2),
        requests.post(f"{site[0]}/activity", data="x" * 10**5),
    ):
        assert reply.status_code in (413, 414) and "too large" in reply.json()["message"]


def test_limits_follow_the_real_client_and_not_its_headers(site):
    forged = [
        status_from("127.0.0.2", site[0], "/example?link=x", **{"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(5)
    ]
    assert 429 in dict(forged)
    assert status_from("127.0.0.3", site[0], "/example?link=x")[0] == 400


def test_publishing_under_load_fails_no_request_and_serves_no_old_answer(site):
    url, workspace, _ = site
    done = threading.Event()

    def ask(worker):
        statuses = []
        while not done.is_set() and len(statuses) < 5000:
            path = f"{'search' if worker else 'trends'}?query=rust OR w{len(statuses) % 50}"
            statuses.append(requests.get(f"{url}/{path}").status_code)
        return statuses

    with ThreadPoolExecutor(3) as pool:
        answers = [pool.submit(ask, worker) for worker in range(3)]
        try:
            for n in range(1, 8):
                publish(workspace, post(f"Fresh {n}"), full=n == 4)
                assert requests.get(f"{url}/search?query=fresh").json()["total"] == n
        finally:
            done.set()
    assert {status for answer in answers for status in answer.result()} == {200}


def test_metrics_count_the_requests_of_every_worker(site):
    def answered():
        text = requests.get(f"{site[0]}/metrics").text
        assert re.search(r'^techtrends_published_posts\{source="hackernews"\} \d+\.0$', text, re.M)
        return int(re.search(r'techtrends_requests_total\{status="4xx"\} (\d+)', text)[1])

    before = answered()
    for _ in range(12):
        requests.get(f"{site[0]}/absent")
    assert answered() == before + 12
    assert str(site[2]) not in requests.get(f"{site[0]}/status").text


def test_the_server_name_is_served_and_no_other(site):
    statuses = [
        status_from("127.0.0.1", site[0], "/search?query=rust", Host=host)[0]
        for host in ("trends.example", "www.trends.example:8080", "localhost", "other.example")
    ]
    assert statuses == [200, 200, 200, 400]


def test_only_own_pages_may_have_a_page_fetched_and_extracted(site):
    article = Site({"/": ARTICLE})
    path = f"/example?link={article.url}/"
    with closing(article):
        assert status_from("127.0.0.4", site[0], path, Referer="http://localhost:1/")[0] == 403
        assert article.requests == []
        own = {"Referer": f"{site[0]}/explore/link?url=x", "User-Agent": "Gecko"}
        status, body = status_from("127.0.0.4", site[0], path, **own)
    assert status == 200 and b"Scheduling in Kubernetes" in body
