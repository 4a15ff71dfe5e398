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
    # `__getattr__` finds these by itself, but would leave them untyped.
    from techtrends.analysis.terms.report import Term as Term
    from techtrends.answers.browsemap.similar import Recommendation as Recommendation
    from techtrends.answers.browsemap.similar import Recommendations as Recommendations
    from techtrends.answers.comment_results import CommentList as CommentList
    from techtrends.answers.comment_results import CommentResult as CommentResult
    from techtrends.answers.companies import CompanyList as CompanyList
    from techtrends.answers.companies import CompanySummary as CompanySummary
    from techtrends.answers.company import CompanyDetails as CompanyDetails
    from techtrends.answers.document import PostDetails as PostDetails
    from techtrends.answers.event_rows import EventRow as EventRow
    from techtrends.answers.event_sums import EventSums as EventSums
    from techtrends.answers.events import EventDetails as EventDetails
    from techtrends.answers.events import EventList as EventList
    from techtrends.answers.hiring import Hiring as Hiring
    from techtrends.answers.job_results import JobList as JobList
    from techtrends.answers.job_results import JobResult as JobResult
    from techtrends.answers.listing import PostList as PostList
    from techtrends.answers.opinions import Opinions as Opinions
    from techtrends.answers.reply import Reply as Reply
    from techtrends.answers.results import Result as Result
    from techtrends.answers.saga import SagaDetails as SagaDetails
    from techtrends.answers.saga import SagaStory as SagaStory
    from techtrends.answers.salaries import Salaries as Salaries
    from techtrends.answers.status import Status as Status
    from techtrends.answers.stories import Story as Story
    from techtrends.answers.stories import StoryList as StoryList
    from techtrends.answers.story import StoryDetails as StoryDetails
    from techtrends.answers.switch_sentences import SwitchSentence as SwitchSentence
    from techtrends.answers.switch_sentences import SwitchSentences as SwitchSentences
    from techtrends.answers.switches import Flow as Flow
    from techtrends.answers.switches import Switches as Switches
    from techtrends.answers.topics import TermList as TermList
    from techtrends.answers.trends import Series as Series
    from techtrends.answers.trends import TrendsReply as TrendsReply
    from techtrends.index.frame import Point as Point
    from techtrends.library import *  # noqa: F403
    from techtrends.library import TechTrends as TechTrends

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


def __dir__() -> list[str]:
    return [*globals(), *import_module("techtrends.library").public_types()]
