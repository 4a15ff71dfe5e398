"""schemathesis against the OpenAPI document."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from openapi_spec_validator import validate
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.support import post, publish


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("data"))
    publish(
        workspace,
        post("Intel lays off 100 staff", "2024-01-01", url="https://a.example/1", votes=3),
        *(post(f"Rust note {n}", f"2024-{n:02}-01", body="Some text") for n in range(1, 13)),
    )
    return schemathesis.openapi.from_wsgi("/openapi.json", create_app(workspace))


def check(operation):
    @given(operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
    @settings(max_examples=30, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    def run(case):
        case.call_and_validate(
            checks=[not_a_server_error, content_type_conformance, response_schema_conformance]
        )

    run()


def test_no_request_fails_and_replies_are_as_documented(api):
    operations = [result.ok() for result in api.get_all_operations()]
    assert {"/search", "/trends", "/stories", "/activity"} <= {each.path for each in operations}
    for operation in operations:
        # /example would look up the hosts in generated links; its own tests use loopback.
        if operation.path != "/example":
            check(operation)


def test_the_document_is_valid_and_names_each_operation_and_tag_once(client):
    document = client.get("/openapi.json").json
    validate(document)
    names = [each["operationId"] for path in document["paths"].values() for each in path.values()]
    for listed in (names, [tag["name"] for tag in document["tags"]]):
        assert len(listed) == len(set(listed))
