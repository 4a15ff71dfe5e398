"""Results as /search writes them, with the fields that messages use."""

_THREAD = "https://news.ycombinator.com/item?id="


def a_post(id=1, title="Zorblax 2.0 is out", **fields):
    return {
        "kind": "post",
        "id": id,
        "source": "hackernews",
        "channel": None,
        "time": "2024-03-15T12:00:00Z",
        "title": title,
        "url": f"https://blog.example/{id}",
        "discussion": f"{_THREAD}{id}",
        "votes": 120,
        "comments": 1,
        "snippet": title,
        "highlights": [],
    } | fields


def a_comment(id=100, post=1, snippet="We run zorblax at work.", **fields):
    return {
        "kind": "comment",
        "id": id,
        "source": "hackernews",
        "author": "ada",
        "time": "2024-03-15T13:00:00Z",
        "title": "Zorblax 2.0 is out",
        "post": post,
        "thread": f"hackernews:{post}",
        "discussion": f"{_THREAD}{id}",
        "snippet": snippet,
        "highlights": [],
    } | fields
