"""Search and trends for Hacker News, Reddit and tech blogs.

with techtrends.open("folder") as tt:
    tt.trends(["rust", "zig"], interval="year").to_pandas()
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from techtrends.errors import BadParameter as BadParameter
from techtrends.errors import Busy as Busy
from techtrends.errors import Expired as Expired
from techtrends.errors import InvalidInput as InvalidInput
from techtrends.errors import NotFound as NotFound
from techtrends.errors import TechTrendsError as TechTrendsError
from techtrends.errors import Unavailable as Unavailable
from techtrends.errors import Unprocessable as Unprocessable

if TYPE_CHECKING:
    from techtrends.library import *  # noqa: F403
    from techtrends.library import TechTrends

# The embedding runtime reports to its maker unless it finds this when it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def open(folder: str | os.PathLike[str] | None = None) -> "TechTrends":
    """Open a data folder to ask questions of it. By default, the one that TECHTRENDS_DATA names."""
    return __getattr__("TechTrends").open(folder)


def __getattr__(name: str) -> Any:
    """The requests and replies bring NumPy and the index with them, so they load on first use."""
    if name[:1].isupper() and name in (
        public := import_module("techtrends.library").public_types()
    ):
        return public[name]
    raise AttributeError(f"module 'techtrends' has no attribute {name!r}")
