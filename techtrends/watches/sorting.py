"""Which mentions are news, and which of them go in one message."""

from collections.abc import Callable, Collection, Iterable, Sequence

from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import News, NewsKind

# More stories and threads than this at once are a flood.
MOST_MESSAGES = 10


def untold(
    mentions: Sequence[MatchedItem],
    story_mates: Callable[[MatchedItem], Sequence[int]],
    told_among: Callable[[Iterable[int]], Collection[int]],
) -> list[MatchedItem]:
    """Without what was told, and without the other posts of a story or link that was."""
    kin = [(*each.digests, *story_mates(each)) for each in mentions]
    told = {*told_among({digest for digests in kin for digest in digests})} if kin else set()
    return [each for each, digests in zip(mentions, kin, strict=True) if told.isdisjoint(digests)]


def grouped(mentions: Iterable[MatchedItem]) -> list[list[MatchedItem]]:
    """A group for each story, with the comments on its posts, and one for each other thread."""
    groups: list[list[MatchedItem]] = []
    group_of: dict[object, list[MatchedItem]] = {}
    for mention in sorted(mentions, key=lambda each: each.kind != "posts"):
        ties: list[object] = [mention.thread, *mention.digests[1:]]
        ties += [("story", mention.story)] if mention.story else []
        group = next((group_of[tie] for tie in ties if tie in group_of), [])
        if not group:
            groups.append(group)
        group.append(mention)
        group_of |= dict.fromkeys(ties, group)
    return groups


def messages(mentions: Sequence[MatchedItem]) -> list[News]:
    if len(groups := grouped(mentions)) > MOST_MESSAGES:
        return [news_of("flood", mentions)]
    return [news_of("match", group) for group in groups]


def news_of(kind: NewsKind, mentions: Iterable[MatchedItem]) -> News:
    news = News(kind)
    news.add(mentions)
    return news
