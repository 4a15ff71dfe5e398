"""The SDK's client, for tests that are not asynchronous."""

import json
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

from techtrends.agent.server import create_server


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def start(self, name, **arguments):
        named = {key.removesuffix("_"): value for key, value in arguments.items()}
        return self.portal.start_task_soon(self.client.call_tool, name, named)

    def result(self, name, **arguments):
        return self.start(name, **arguments).result(60)

    def __call__(self, name, **arguments):
        """The client checks the reply against the tool's output schema."""
        result = self.result(name, **arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, name, **arguments):
        result = self.result(name, **arguments)
        assert result.is_error
        return result.content[0].text

    def bytes_of(self, name, **arguments):
        """At its longest: with spaces, and with escapes for all that is not ASCII."""
        result = self.result(name, **arguments)
        assert not result.is_error, result.content[0].text
        return len(json.dumps(result.model_dump(mode="json", by_alias=True, exclude_none=True)))


@contextmanager
def connected(server=None):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server or create_server())) as client,
    ):
        yield Agent(portal, client)
