"""What a chart's line shows, in words."""

from techtrends.answers.series import Growth, Spike


def cause_of(spike: Spike, threads: int = 3) -> str:
    named = (
        f"{t.title or t.discussion or 'unknown'} ({t.count:,})" for t in spike.threads[:threads]
    )
    if spike.saga:
        return f"{spike.saga.title} (saga {spike.saga.id})"
    return "; ".join(named) or (spike.post.title if spike.post else "")


def growth_in_words(growth: Growth, noun: str) -> str:
    change, low, high = growth.change, growth.low, growth.high
    before, after = growth.before, growth.after
    if change is None or low is None or high is None:
        return f"too few {noun} to tell."
    windows = f"from {before.start}..{before.end} to {after.start}..{after.end}"
    interval = f"(95%: {low:+,.0%} to {high:+,.0%})"
    if low <= 0 <= high:
        return f"no clear change {interval}, {windows}."
    if change > 0 and not before.count:
        return f"up from no {noun} to {after.count:,}, {windows}."
    return f"{'up' if change > 0 else 'down'} {abs(change):,.0%} {interval}, {windows}."
