"""One story in full."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from techtrends.analysis.stories.summary import SharedPhrase, shared_phrases
from techtrends.answers.listing import table_of
from techtrends.answers.parameters import AboutMergeable, Id
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.results import Result, results_of
from techtrends.answers.stories import MOST_SUMMARISED, Story, summed_up
from techtrends.errors import NotFound
from techtrends.formats.tables import Table
from techtrends.model import Document
from techtrends.store import documents, redirects, stories

_MOST_EARLIER = 100


@dataclass
class StoryDetails(Story, Reply):
    # In order of time.
    posts: list[Result]
    phrases: list[SharedPhrase]
    # Any of link, near_copy, image and words.
    joined_by: list[str]
    # Posts of the same pages in earlier stories, newest first.
    earlier: list[Result]

    def table(self) -> Table:
        return table_of(self.posts)


@dataclass(frozen=True)
class StoryRequest(AboutMergeable[StoryDetails]):
    """One story: its posts in order of time, what they share, and earlier discussions.

    The id of a story that was merged into another leads there.
    """

    path = "/stories/{id}"

    id: Annotated[Id, about("The story's id.", examples=[1])]

    def answer(self, desk: Desk) -> StoryDetails:
        snapshot = desk.snapshot
        with desk.workspace.db.read() as connection:
            current = redirects.current_id(connection, "story", self.id)
            # Posts that are in no story yet have the story 0.
            for story in filter(None, (self.id, current)):
                if posts := documents.listings(connection, snapshot.stories.posts(story).tolist()):
                    break
            else:
                raise NotFound(f"There is no story with the id {self.id}.")
            own = [post.id for post in sorted(posts, key=lambda post: (post.time, post.id))]
            leading = documents.by_ids(connection, [post.id for post in posts[:MOST_SUMMARISED]])
            end = max(post.time for post in posts)
            same_pages = stories.posts_of_same_pages(connection, own, 0, end)
            earlier = [post for post in same_pages if post not in own][:_MOST_EARLIER]
            return StoryDetails(
                **vars(summed_up(snapshot, story, posts)),
                posts=results_of(connection, snapshot, own),
                phrases=shared_phrases(leading),
                joined_by=_bonds(leading),
                earlier=results_of(connection, snapshot, earlier),
            )


def _bonds(posts: Sequence[Document]) -> list[str]:
    links = {post.link or -post.id for post in posts}
    pages = {post.duplicate_of or post.link or -post.id for post in posts}
    images = {(post.image, post.site) for post in posts if post.image}
    found = {
        "link": len(links) < len(posts),
        "near_copy": len(pages) < len(links),
        "image": len({image for image, _ in images}) < len(images),
        "words": len(pages) > 1,
    }
    return [bond for bond, holds in found.items() if holds]
