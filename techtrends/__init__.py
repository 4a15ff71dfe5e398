"""Search and trends for Hacker News, Reddit and tech blogs."""

import os

# The embedding runtime reports to its maker unless it finds this when it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
