"""A post and its comments, cut by a budget."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Annotated

from techtrends.agent import links
from techtrends.agent.briefs import Brief, IsoDay, ToolReply
from techtrends.agent.quoting import Label, Quoted, Sentence, quoted
from techtrends.answers.request import about
from techtrends.answers.thread import ThreadComment, ThreadRequest
from techtrends.errors import NotFound
from techtrends.library import TechTrends

# A comment with no text takes about so much, which bounds how many can fit.
_LEAST_BYTES = 50
_LARGEST_BUDGET = 100_000
_WHICH_ID = (
    "Give a result's `post`, or a post's id on its source, as in hackernews:8863."
    " To find a post by its link, use `search`."
)


@dataclass(frozen=True)
class BudgetedThreadRequest(ThreadRequest):
    budget: Annotated[
        int, about("The most bytes of comments in one reply.", ge=500, le=_LARGEST_BUDGET)
    ] = field(default=4000, kw_only=True)


class CommentBrief(Brief):
    """It answers the nearest one above it of less depth. One without text was deleted."""

    source_id: Label
    depth: int
    author: Quoted | None = None
    text: str | None = None


class ThreadBrief(ToolReply):
    """`left_out` of the `total` comments are not in this reply."""

    id: int
    title: Quoted
    time: IsoDay
    url: Quoted | None = None
    discussion: Label | None = None
    votes: int | None = None
    snippet: Sentence | None = None
    total: int
    left_out: int
    budget: int
    results: list[CommentBrief]
    next: str | None = None


def thread(tt: TechTrends, asked: BudgetedThreadRequest) -> ThreadBrief:
    try:
        post, budget = tt.document(asked.id), asked.budget
    except NotFound as error:
        raise NotFound(f"{error} {_WHICH_ID}") from None
    reply = tt.ask(replace(asked, limit=asked.limit or budget // _LEAST_BYTES))
    sizes = accumulate(_comment(each).bytes_taken + 1 for each in reply.results)
    if (fit := max(sum(size <= budget for size in sizes), 1)) < len(reply.results):
        # The library makes the cursor that follows this many.
        reply = tt.ask(replace(asked, limit=fit))
    shown, caveats = [_comment(each) for each in reply.results], []
    if shown and (whole := shown[0].bytes_taken) > budget:
        shown = [_cut(reply.results[0], budget)]
        advice = f" Repeat the call with budget={whole}." if whole <= _LARGEST_BUDGET else ""
        caveats.append(f"This comment is cut short.{advice}")
    if reply.next:
        caveats.append(
            f"{len(shown)} of {reply.total:,} comments are shown, within a budget of {budget:,}"
            " bytes. They are in thread order, so neither the best nor a fair sample. To go on,"
            " give `next` as `cursor`, or raise `budget`. To find some,"
            f" use search(query, in=comments, post={post.id})."
        )
    if (post.comments or 0) > reply.total:
        caveats.append(f"Its source counts {post.comments:,} comments; {reply.total:,} are held.")
    elif post.comments is None and not reply.total:
        caveats.append("None of its comments are held, and whether it has any is unknown.")
    return ThreadBrief.of(
        post,
        reply,
        link=links.post_page(tt, post.id),
        caveats=caveats,
        snippet=post.snippet if post.snippet != post.title and not asked.cursor else None,
        left_out=reply.total - len(shown),
        budget=budget,
        results=shown,
    )


def _comment(comment: ThreadComment) -> CommentBrief:
    return CommentBrief.of(comment, text=comment.text and quoted(comment.text, len(comment.text)))


def _cut(comment: ThreadComment, budget: int) -> CommentBrief:
    length, brief = len(comment.text or ""), _comment(comment)
    while brief.bytes_taken > budget and length > 1:
        length = max(length * budget // brief.bytes_taken - 1, 1)
        brief.text = quoted(comment.text or "", length)
    return brief
