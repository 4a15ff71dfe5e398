"""The links that differ from one only in their query."""

from dataclasses import dataclass
from typing import Annotated

from techtrends.answers.parameters import Address
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request, about
from techtrends.index.addresses import link_in
from techtrends.store import addresses


@dataclass
class LinkVariant:
    # Both are those of its first post.
    url: str
    title: str
    posts: int


@dataclass
class LinkVariants(Reply):
    results: list[LinkVariant]


@dataclass(frozen=True)
class LinkVariantsRequest(Request[LinkVariants]):
    """Up to ten posted links with the same path and another query, which may be the same page."""

    path = "/links/variants"

    url: Annotated[Address, about("A link, posted or not.", examples=["https://example.com/"])]

    def answer(self, desk: Desk) -> LinkVariants:
        with desk.workspace.db.read() as connection:
            found = addresses.variants(connection, link_in(self.url) or self.url)
        return LinkVariants([LinkVariant(*variant) for variant in found])
