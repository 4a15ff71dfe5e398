"""Posts, stories, events and companies as text."""

from collections.abc import Sequence

import click

from techtrends.answers.comment_results import CommentList
from techtrends.answers.companies import CompanyList, CompanySummary
from techtrends.answers.company import CompanyDetails
from techtrends.answers.document import PostDetails
from techtrends.answers.event_rows import EventRow
from techtrends.answers.events import EventDetails, EventList
from techtrends.answers.listing import PostList
from techtrends.answers.results import Result
from techtrends.answers.saga import SagaDetails
from techtrends.answers.stories import Story, StoryList
from techtrends.answers.story import StoryDetails
from techtrends.cli.terminal import printable
from techtrends.plurals import counted


def posts(reply: PostList) -> None:
    for result in reply.results:
        _post(result)
    unit = "stories" if any(result.story_size for result in reply.results) else "posts"
    click.echo(f"{len(reply.results)} of {reply.total:,} {unit}")
    if reply.in_comments:
        click.echo(f"{reply.in_comments:,} comments match too; add --in comments.", err=True)


def comments(reply: CommentList) -> None:
    for result in reply.results:
        facts = [result.time[:10], f"{result.source}:{result.source_id}"]
        facts += [f"post {result.post}"] * bool(result.post)
        facts += [f"{result.thread_matches:,} in its thread"] if result.thread_matches else []
        _entry(result.heading, facts, result.snippet, result.discussion)
    click.echo(f"{len(reply.results)} of {reply.total:,} comments")


def post(reply: PostDetails) -> None:
    _post(reply)
    for event in reply.event_details:
        click.echo(printable(f"{event.event}, {event.company_name or 'no firm'}: {event.sentence}"))
    for other in reply.same_link:
        click.echo(printable(f"Also posted on {other.time[:10]} to {other.source}: id {other.id}"))


def stories(reply: StoryList) -> None:
    for found in reply.results:
        _story(found)
    click.echo(f"{len(reply.results)} of {reply.total:,} stories, {reply.from_} to {reply.to}")


def story(reply: StoryDetails) -> None:
    _story(reply)
    for result in reply.posts:
        _post(result)


def saga(reply: SagaDetails) -> None:
    _entry(reply.title, [f"saga {reply.id}", *_story_facts(reply)])
    for turn in reply.stories:
        _entry(turn.title, [f"story {turn.id}", *_story_facts(turn)], turn.url)


def events(reply: EventList) -> None:
    for row in reply.results:
        _event(row)
    click.echo(f"{len(reply.results)} of {reply.total:,} events")


def event(reply: EventDetails) -> None:
    _event(reply)
    for report in reply.threads:
        _entry(report.sentence, [f"id {report.id}", report.time[:10]], report.discussion)


def companies(reply: CompanyList) -> None:
    for found in reply.results:
        _company(found)
    click.echo(f"{len(reply.results)} of {reply.total:,} companies")


def company(reply: CompanyDetails) -> None:
    _company(reply)
    for row in reply.events:
        _event(row)
    click.echo(f"{len(reply.events)} of {reply.events_total:,} events")
    if reply.similar:
        click.echo(printable(f"Similar: {', '.join(str(each.title) for each in reply.similar)}"))


def _post(result: Result) -> None:
    facts = [f"id {result.id}", result.time[:10], result.source]
    facts += _known(vote=result.votes, comment=result.comments, post=result.story_size)
    snippet = None if result.snippet == result.title else result.snippet
    _entry(result.title, facts, snippet, result.url or result.discussion)


def _story(found: Story) -> None:
    names = [f"story {found.id}", f"saga {found.saga}" if found.saga else None]
    _entry(found.title, [*names, *_story_facts(found)], found.url)


def _story_facts(found: Story) -> list[str]:
    facts = [found.first_time[:10], ", ".join(found.sources)]
    facts += [f"{found.story_count:,} stories"] * (found.story_count > 1)
    least = "at least " * found.comments_partial
    return facts + _known(post=found.size) + [least + n for n in _known(comment=found.comments)]


def _event(row: EventRow) -> None:
    facts = [f"event {row.id}", f"id {row.post}", row.time[:10], *row.facts]
    parties = ", ".join(map(str, row.parties)) if len(row.parties) > 1 else None
    lines = (parties, row.sentence, row.further_evidence, row.url or row.discussion)
    _entry(f"{row.company_name}: {row.event}", facts + _known(post=row.posts), *lines)


def _company(found: CompanySummary) -> None:
    _entry(found.name, [found.query, found.sector, found.domain, *_known(post=found.posts)])


def _known(**counts: int | None) -> list[str]:
    return [counted(count, noun) for noun, count in counts.items() if count is not None]


def _entry(heading: str, facts: Sequence[str | None], *lines: str | None) -> None:
    click.secho(printable(heading), bold=True)
    click.secho(f"  {printable(' · '.join(filter(None, facts)))}", dim=True)
    click.echo("".join(f"  {printable(line)}\n" for line in lines if line))
