"""schemathesis against the OpenAPI document."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.support import post, publish


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / "techtrends.toml").write_text("[embeddings]\nbudget_seconds = 0\n")
    workspace = Workspace.open(data)
    publish(
        workspace,
        post("Intel lays off 100 staff", "2024-01-01", url="https://a.example/1", votes=3),
        *(post(f"Rust note {n}", f"2024-{n:02}-01", body="Some text") for n in range(1, 13)),
    )
    return schemathesis.openapi.from_wsgi("/openapi.json", create_app(workspace))


# /example would look up the hosts in generated links; its own tests use loopback.
schema = schemathesis.pytest.from_fixture("api").exclude(path="/example")


@schema.parametrize()
@settings(max_examples=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
def test_no_request_fails_and_replies_are_as_documented(case):
    case.call_and_validate(
        checks=[not_a_server_error, content_type_conformance, response_schema_conformance]
    )
