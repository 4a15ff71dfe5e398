"""All posts, or those of one link."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from techtrends.answers.listing import Listing, PostList
from techtrends.answers.parameters import Address
from techtrends.answers.request import Desk, about
from techtrends.index.addresses import link_in
from techtrends.index.compile import all_of, among
from techtrends.index.matches import Matches
from techtrends.index.scope import Scope
from techtrends.store import addresses


@dataclass(frozen=True)
class DocumentsRequest(Listing[PostList]):
    """List posts, newest first."""

    path = "/documents"

    url: Annotated[
        Address | None, about("Only the posts of this link or thread, in any of its spellings.")
    ] = None

    def answer(self, desk: Desk) -> PostList:
        return self.list_of(desk, posts_of_link(desk, self.url, self.scope(desk.snapshot)))


def posts_of_link(desk: Desk, url: str | None, scope: Scope) -> Matches:
    """Without a link, all posts in scope."""
    conditions = scope.queries()
    if url:
        with desk.workspace.db.read() as connection:
            ids = addresses.post_ids(connection, link_in(url) or url)
        conditions.append(among(np.array(ids)))
    return Matches(desk.snapshot.posts, all_of(conditions))
