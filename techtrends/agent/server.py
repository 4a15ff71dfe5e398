"""The protocol. Only this module knows the SDK.

The SDK's `MCPServer` would derive schemas from functions' signatures and ignore unknown arguments,
so this uses the `Server` beneath it.
"""

import threading
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from techtrends.admission.turns import THREADS
from techtrends.agent.calls import Caller
from techtrends.agent.tools import INSTRUCTIONS, TOOLS

_READ_ONLY = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def create_server() -> Server[Any]:
    caller = Caller()
    # Apart from the default threads, in which the transport reads and writes.
    threads = anyio.CapacityLimiter(THREADS)
    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema(),
            output_schema=tool.output_schema(),
            annotations=_READ_ONLY,
        )
        for tool in TOOLS.values()
    ]

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(_: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        over = threading.Event()
        try:
            reply = await anyio.to_thread.run_sync(
                caller.call,
                *(call.name, call.arguments or {}, over.is_set),
                abandon_on_cancel=True,
                limiter=threads,
            )
        finally:
            # Cancelled work stops at its next checkpoint.
            over.set()
        if isinstance(reply, str):
            return types.CallToolResult(content=[types.TextContent(text=reply)], is_error=True)
        # Some clients show a model only the text, and others only the structure.
        text = types.TextContent(text=reply.to_text())
        return types.CallToolResult(content=[text], structured_content=reply.to_dict())

    return Server(
        "techtrends",
        version=version("techtrends"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def serve() -> None:
    """Until standard input ends. Meanwhile the SDK sends any stray output to standard error."""

    async def run() -> None:
        server = create_server()
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)
