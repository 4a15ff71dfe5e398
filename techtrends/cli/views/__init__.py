"""Replies as text for a terminal. One that has no view of its own is shown as its table."""

from collections.abc import Callable
from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from techtrends.answers.browsemap.overview import BrowsemapList
from techtrends.answers.comment_results import CommentList
from techtrends.answers.companies import CompanyList
from techtrends.answers.company import CompanyDetails
from techtrends.answers.document import PostDetails
from techtrends.answers.events import EventDetails, EventList
from techtrends.answers.hiring import Hiring
from techtrends.answers.job_results import JobList
from techtrends.answers.listing import PostList
from techtrends.answers.opinions import Opinions
from techtrends.answers.reply import Reply
from techtrends.answers.saga import SagaDetails
from techtrends.answers.salaries import Salaries
from techtrends.answers.status import Status
from techtrends.answers.stories import StoryList
from techtrends.answers.story import StoryDetails
from techtrends.answers.switch_sentences import SwitchSentences
from techtrends.answers.switches import Switches
from techtrends.answers.thread import ThreadPage
from techtrends.answers.topic_list import ListedTopics
from techtrends.answers.topics import TermList
from techtrends.answers.trends import TrendsReply
from techtrends.answers.watch_command import WatchCommand
from techtrends.cli.terminal import printable
from techtrends.cli.views import charts, health, hiring, lists, opinions, switches, thread, watches
from techtrends.watches.listing import WatchList, WatchLog
from techtrends.watches.preview import WatchPreview

_VIEWS: dict[type, Callable[[Any], None]] = {
    PostList: lists.posts,
    JobList: hiring.jobs,
    Hiring: hiring.hiring,
    Salaries: hiring.salaries,
    Opinions: opinions.opinions,
    Switches: switches.flows,
    SwitchSentences: switches.sentences,
    CommentList: lists.comments,
    PostDetails: lists.post,
    ThreadPage: thread.thread,
    StoryList: lists.stories,
    StoryDetails: lists.story,
    SagaDetails: lists.saga,
    EventList: lists.events,
    EventDetails: lists.event,
    CompanyList: lists.companies,
    CompanyDetails: lists.company,
    TermList: charts.terms,
    ListedTopics: charts.topics,
    TrendsReply: charts.trends,
    WatchCommand: watches.command,
    WatchList: watches.watches,
    WatchLog: watches.log,
    WatchPreview: watches.preview,
    Status: health.status,
    BrowsemapList: health.browsemaps,
}


def show(reply: Reply) -> None:
    next((view for kind, view in _VIEWS.items() if isinstance(reply, kind)), _table)(reply)


def print_remarks(reply: Reply) -> None:
    """What the rows alone do not say goes to standard error."""
    remarks = list(getattr(reply, "notices", []))
    if isinstance(reply, PostList | CommentList) and reply.correction and not reply.corrected:
        remarks.append(f"Did you mean: {reply.correction}")
    for meant in getattr(reply, "interpreted", None) or ():
        if meant.topics:
            remarks.append(f"Read as {meant.query}; for the words, ask for: {meant.literal}")
    for asked in getattr(reply, "series", [reply]):
        if topic := getattr(asked, "topic", None):
            hint = f"for {topic.name} alone, ask for: {topic.query}"
            remarks.append(f"'{topic.word}' has several senses; {hint}")
    if cursor := getattr(reply, "next", None):
        remarks.append(f"For the next page, add --cursor {cursor}")
    for remark in remarks:
        click.echo(printable(remark), err=True)


def _table(reply: Reply) -> None:
    found = reply.table()
    table = Table(*found.columns, box=None, pad_edge=False)
    for row in found.rows:
        table.add_row(*(Text("" if cell is None else printable(str(cell))) for cell in row))
    Console().print(table)
