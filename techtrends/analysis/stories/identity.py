"""Which id each group of posts gets, so that ids outlast merging and splitting."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from techtrends.analysis.stories.joining import Cluster


def inherited_ids(
    groups: Sequence[Cluster], former: Mapping[int, int], taken: Collection[int]
) -> list[int | None]:
    """For each group an existing story id, or None where it needs a new one.

    `former` gives the story each movable post had. An id follows the larger part of its posts,
    and of two merged stories the larger, then the older, gives its id. The `taken` ids are held
    by posts that stay where they are, and go only to groups that joined those posts.
    """
    ids = [group.story for group in groups]
    claims = Counter(
        (former[post], place)
        for place, group in enumerate(groups)
        for post in group.posts
        if post in former
    )
    spoken_for = set(taken)
    for (story, place), _ in sorted(claims.items(), key=lambda claim: (-claim[1], claim[0])):
        if story not in spoken_for and ids[place] is None:
            spoken_for.add(story)
            ids[place] = story
    return ids


def successors(former: Mapping[int, int], current: Mapping[int, int]) -> dict[int, int]:
    """For each story that lost posts, the story that most of those went to."""
    moves = Counter(
        (former[post], story) for post, story in current.items() if former.get(post, story) != story
    )
    return dict(move for move, _ in reversed(moves.most_common()))
