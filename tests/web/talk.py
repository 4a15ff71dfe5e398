"""Made-up comments with known trends."""

import random
from itertools import count

from techtrends.model import Comment
from tests.support import at, post

FILLER = "the weather was fine and we talked about work over a long lunch".split()  # noqa: SIM905
_ids = count(1_000_000)


def said(text, thread, when, author=None, id=None):
    name = str(id or next(_ids))
    return Comment(
        "hackernews", name, at(when), str(thread), text, author or f"u{name}", str(thread)
    )


def history():
    """A year without June. Zig is steady but for a giant thread in March and news in October."""
    rng, posts, talk = random.Random(0), [], []
    for month in range(1, 13):
        for day in range(1, 32):
            if day > (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]:
                continue
            when = f"2024-{month:02}-{day:02}T12:00"
            for number in range(3):
                thread = month * 10_000 + day * 10 + number
                posts.append(post(f"Thread {thread}", when, id=thread))
                for _ in range(4 * (month != 6)):
                    words = rng.sample(FILLER, 6) + ["Zig"] * (rng.random() < 0.05)
                    talk.append(said(" ".join(words), thread, when))
                if month == 10:
                    talk.append(said("so Quokka Cloud is out, and it is all in Zig", thread, when))
    posts += [post("Zig 1.0", "2024-03-05", id=1), post("Leaving the cloud", "2024-04-02", id=2)]
    talk += [said("Zig at last", 1, "2024-03-05T13:00") for _ in range(150)]
    talk += [said("ask the Wombat team", 100_051, "2024-10-05T13:00") for _ in range(100)]
    talk += [
        said("try Numbat today", 100_000 + 10 * n, f"2024-10-{n:02}T13:00", "ad")
        for n in range(1, 29)
    ]
    talk += [
        said(
            "> Kubernetes is simple.\n\nIt is not. " + "We had other worries. " * 20
            + "In the end we were leaving Kubernetes, since upgrades ate our week.",
            *(2, "2024-04-02T10:00", "ann", 501),
        ),
        said("> Why leave Kubernetes?\n\nNo idea.", 2, "2024-04-02T11:00", "bob", 502),
        said("=1+1 <b>k8s</b> leaves me cold", 999, "2024-04-03T11:00", "cy", 503),
    ]  # fmt: skip
    return posts, talk
