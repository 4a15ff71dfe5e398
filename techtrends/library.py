"""The library's front: one method for each question. The API and the commands are made from it."""

import inspect
import logging
import os
import threading
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, get_args, get_type_hints

from techtrends.answers.browsemap.also_viewed import BrowsemapRequest
from techtrends.answers.browsemap.overview import BrowsemapsRequest
from techtrends.answers.browsemap.recommendations import RecommendationsRequest
from techtrends.answers.browsemap.similar_companies import SimilarCompaniesRequest
from techtrends.answers.companies import CompaniesRequest
from techtrends.answers.company import CompanyRequest
from techtrends.answers.document import DocumentRequest
from techtrends.answers.documents import DocumentsRequest
from techtrends.answers.event_sums import EventSumsRequest
from techtrends.answers.events import EventRequest, EventsRequest
from techtrends.answers.example import ExampleRequest
from techtrends.answers.hiring import HiringRequest
from techtrends.answers.interpret import InterpretRequest
from techtrends.answers.link_variants import LinkVariantsRequest
from techtrends.answers.opinions import OpinionsRequest
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request
from techtrends.answers.saga import SagaRequest
from techtrends.answers.salaries import SalariesRequest
from techtrends.answers.search import SearchRequest
from techtrends.answers.status import StatusRequest
from techtrends.answers.stories import StoriesRequest
from techtrends.answers.story import StoryRequest
from techtrends.answers.suggest import SuggestRequest
from techtrends.answers.switch_sentences import SwitchSentencesRequest
from techtrends.answers.switches import SwitchesRequest
from techtrends.answers.thread import ThreadRequest
from techtrends.answers.topic_list import TopicListRequest
from techtrends.answers.topics import TopicsRequest
from techtrends.answers.trends import TrendsRequest
from techtrends.answers.watch_command import WatchCommandRequest
from techtrends.answers.watches import WatchesRequest
from techtrends.errors import NotFound, TechTrendsError, Unavailable
from techtrends.export.exporter import Exporter
from techtrends.index.snapshot import Snapshot
from techtrends.index.snapshots import Snapshots
from techtrends.settings.root import data_folder
from techtrends.store import changes
from techtrends.store.privacy import is_data_folder
from techtrends.watches.managing import WatchManager
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

P = ParamSpec("P")
Answer = TypeVar("Answer", bound=Reply)

_INDEX_FAILED = "The index could not be read; the status says whether it is damaged. Try again."


def asking(
    question: Callable[P, Request[Answer]],
) -> Callable[Concatenate["TechTrends", P], Answer]:
    """A method that takes the request's parameters, and is listed by `questions`."""

    def method(self: "TechTrends", /, *args: P.args, **kwargs: P.kwargs) -> Answer:
        return self.ask(question(*args, **kwargs))

    signature = inspect.signature(question.__init__)
    plain = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    vars(method).update(question=question, __signature__=inspect.Signature(plain))
    return method


class TechTrends:
    """One data folder, open for questions from any number of threads.

    Each question is answered from the newest snapshot, so there is no need to open it again.
    """

    search = asking(SearchRequest)
    documents = asking(DocumentsRequest)
    document = asking(DocumentRequest)
    comments = asking(ThreadRequest)
    link_variants = asking(LinkVariantsRequest)
    example = asking(ExampleRequest)
    trends = asking(TrendsRequest)
    topics = asking(TopicsRequest)
    topic_list = asking(TopicListRequest)
    interpret = asking(InterpretRequest)
    suggest = asking(SuggestRequest)
    stories = asking(StoriesRequest)
    story = asking(StoryRequest)
    saga = asking(SagaRequest)
    events = asking(EventsRequest)
    event = asking(EventRequest)
    event_sums = asking(EventSumsRequest)
    hiring = asking(HiringRequest)
    salaries = asking(SalariesRequest)
    opinions = asking(OpinionsRequest)
    switches = asking(SwitchesRequest)
    switch_sentences = asking(SwitchSentencesRequest)
    companies = asking(CompaniesRequest)
    company = asking(CompanyRequest)
    similar_companies = asking(SimilarCompaniesRequest)
    recommendations = asking(RecommendationsRequest)
    browsemaps = asking(BrowsemapsRequest)
    browsemap = asking(BrowsemapRequest)
    watches = asking(WatchesRequest)
    watch_command = asking(WatchCommandRequest)
    status = asking(StatusRequest)

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.snapshots = Snapshots(workspace.snapshots)
        self._inspecting = threading.Lock()

    @classmethod
    def open(cls, folder: str | os.PathLike[str] | None = None) -> Self:
        data = data_folder() if folder is None else Path(folder).expanduser().absolute()
        if not os.access(data, os.R_OK | os.W_OK | os.X_OK) and os.path.isdir(data):
            raise Unavailable(
                f"You may not write in {data}, and even readers take locks there. Run as its"
                " owner, or open a copy."
            )
        # Opening any other folder would put a database among its files.
        if not (os.path.isdir(data) and is_data_folder(data)):
            raise NotFound(
                f"There is no data folder at {data}; `techtrends up` or `import` makes one."
            )
        return cls(Workspace.open(data))

    def __repr__(self) -> str:
        return f"techtrends.open({str(self.workspace.settings.data)!r})"

    def ask(self, request: Request[Answer]) -> Answer:
        snapshot = request.snapshot_in(self.snapshots)
        try:
            return request.answer(Desk(self.workspace, self.snapshots, snapshot))
        except (TechTrendsError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            # A panic of tantivy is no Exception.
            if self._is_damaged(snapshot) or not isinstance(error, Exception):
                log.error("A question failed", exc_info=error)
                raise Unavailable(_INDEX_FAILED) from error
            raise

    @property
    def watch(self) -> WatchManager:
        """Add, list, preview, test and remove watches, and read their logs."""
        return WatchManager(self.workspace, self.snapshots)

    @property
    def export(self) -> Exporter:
        """Write every table as Parquet, or posts or comments as JSON Lines."""
        return Exporter(self.workspace, self.snapshots)

    def published(self) -> int:
        """When the snapshot in use was published, or 0. Raises `Unavailable` if it is lost."""
        return self.snapshots.current().for_questions().manifest.published

    def check(self) -> None:
        """Raise `Unavailable` unless the database and the index can be read. It is cheap."""
        self.published()
        self.workspace.check()
        with self.workspace.db.read() as connection:
            changes.revision(connection)

    def close(self) -> None:
        """Let go of the folder's files. A later question opens them again."""
        self.workspace.close()
        self.snapshots = Snapshots(self.workspace.snapshots)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _is_damaged(self, snapshot: Snapshot) -> bool:
        """Finding out reads all its files, so only one question at a time does."""
        if snapshot.is_published and self._inspecting.acquire(blocking=False):
            try:
                self.snapshots.suspect(snapshot)
                if any(shelves.suspect() for shelves in self.snapshots.beside):
                    return True
            finally:
                self._inspecting.release()
        return snapshot.is_published and self.snapshots.get(snapshot.name) is None


def questions() -> dict[str, type[Request[Any]]]:
    """The request of each method, by the method's name."""
    members = vars(TechTrends).items()
    return {name: member.question for name, member in members if hasattr(member, "question")}


def _add_help() -> None:
    for name, question in questions().items():
        lines = [f"{each.attribute}: {each.help}" for each in question.parameters()]
        method = getattr(TechTrends, name)
        method.__name__, method.__qualname__ = name, f"TechTrends.{name}"
        method.__doc__ = "\n".join([inspect.getdoc(question) or "", "", *lines])


_add_help()


@cache
def public_types() -> dict[str, type]:
    """The requests, their replies and every record in those."""
    asked = questions().values()
    kinds: list[Any] = [each.reply_type() for each in asked]
    for kind in kinds:
        parts = get_type_hints(kind).values() if is_dataclass(kind) else get_args(kind)
        kinds += [part for part in parts if part not in kinds]
    records: list[Any] = [TechTrends, Request, Reply, *asked, *filter(is_dataclass, kinds)]
    return {kind.__name__: kind for kind in records}
