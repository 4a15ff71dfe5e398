"""All posts, or those of one link."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from techtrends.answers.listing import Listing, PostList
from techtrends.answers.parameters import Address
from techtrends.answers.request import Desk, about
from techtrends.index.compile import all_of, among
from techtrends.index.matches import Matches
from techtrends.store import documents, links


@dataclass(frozen=True)
class DocumentsRequest(Listing[PostList]):
    """List posts, newest first."""

    path = "/documents"

    url: Annotated[
        Address | None, about("Only the posts of this link, in any of its spellings.")
    ] = None

    def answer(self, desk: Desk) -> PostList:
        conditions = self.scope(desk.snapshot).queries()
        if self.url:
            with desk.workspace.db.read() as connection:
                link = links.find(connection, self.url)
                ids = documents.ids_of_link(connection, link) if link else []
            conditions.append(among(np.array(ids)))
        return self.list_of(desk, Matches(desk.snapshot.posts, all_of(conditions)))
