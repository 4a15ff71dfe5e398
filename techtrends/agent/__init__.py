"""The MCP server: the library's questions as tools, with replies that suit a model's context."""
