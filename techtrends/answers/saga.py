"""One saga in full."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from sqlalchemy import Connection

from techtrends.analysis.terms.titles import distinct
from techtrends.answers.parameters import AboutMergeable, Id
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.results import Discussion, as_discussion
from techtrends.answers.stories import Story, WithFeed, saga_summed_up, summed_up
from techtrends.effort import checkpoint
from techtrends.errors import NotFound
from techtrends.formats.tables import Table
from techtrends.index.snapshot import Snapshot
from techtrends.store import documents, redirects


@dataclass
class SagaStory(Story):
    """A story of a saga."""

    # In order of time.
    posts: list[Discussion]


@dataclass
class SagaDetails(Story, Reply):
    """Its `id` is the saga's, and its headline that of a story that led."""

    # In order of time.
    stories: list[SagaStory]

    def table(self) -> Table:
        return Table.of(Story, self.stories)


@dataclass(frozen=True)
class SagaRequest(AboutMergeable[SagaDetails]):
    """One saga, a running affair: its stories in order of time, each with its posts.

    The id of a saga that was merged into another leads there.
    """

    path = "/sagas/{id}"

    id: Annotated[Id, about("The saga's id.", examples=[1])]
    _: KW_ONLY
    format: WithFeed = "json"  # type: ignore[assignment]

    def answer(self, desk: Desk) -> SagaDetails:
        snapshot = desk.snapshot
        with desk.workspace.db.read() as connection:
            for saga in (self.id, redirects.current_id(connection, "saga", self.id)):
                members = snapshot.stories.of_saga(saga)
                if len(members) and (whole := saga_summed_up(connection, snapshot, members)):
                    break
            else:
                raise NotFound(f"There is no saga with the id {self.id}.")
            stories = distinct(snapshot.posts.columns.story[members]).tolist()
            turns = [turn for story in stories if (turn := _turn(connection, snapshot, story))]
        turns.sort(key=lambda turn: (turn.first_time, turn.id))
        return SagaDetails(**vars(replace(whole, id=saga)), stories=turns)


def _turn(connection: Connection, snapshot: Snapshot, story: int) -> SagaStory | None:
    checkpoint()
    if not (posts := documents.listings(connection, snapshot.stories.posts(story).tolist())):
        return None
    in_order = sorted(posts, key=lambda post: (post.time, post.id))
    return SagaStory(
        **vars(summed_up(snapshot, story, posts)), posts=list(map(as_discussion, in_order))
    )
