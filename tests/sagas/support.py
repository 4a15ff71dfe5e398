"""A feed of made-up titles, with a bank's collapse in it."""

from datetime import datetime, timedelta
from random import Random

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from tests.support import post, store

START = datetime.fromisoformat("2024-02-01")
# Each with its hours after the first.
COLLAPSE = (
    (0, "Shares of Quillbank plunge as it sells bonds at a loss"),
    (5, "Venture funds urge founders to pull deposits from Quillbank"),
    (20, "Regulators seize Quillbank after a run on deposits"),
    (21, "Quillbank is seized by regulators after run on deposits"),
    (26, "Startups that bank with Quillbank cannot make payroll"),
    (31, "Quillbank paid bonuses hours before regulators came"),
    (47, "Treasury rules out a bailout for Quillbank"),
    (55, "Petition asks for payroll relief after Quillbank"),
    (70, "All deposits at Quillbank will be guaranteed"),
    (80, "Who is to blame for Quillbank?"),
)


def dated(title, day, hours=0, **fields):
    """On a site of its own."""
    when = (START + timedelta(days=day, hours=hours)).isoformat()
    site = f"s{Random(title).randrange(10**9)}.example"
    return post(title, when, **({"url": f"https://{site}/{day}"} | fields))


def gibberish(seed, words=4):
    random = Random(str(seed))
    return " ".join("".join(random.choices("bdfgklmnprtvz", k=7)) for _ in range(words))


def everyday(days=range(45), each_day=12):
    return [
        dated(gibberish(f"{day} {n}"), day, n * 24 / each_day, votes=10 + n)
        for day in days
        for n in range(each_day)
    ]


def collapse(day=40, name="Quillbank", **fields):
    return [dated(title.replace("Quillbank", name), day, at, **fields) for at, title in COLLAPSE]


def gather(workspace, *observations, full=True):
    store(workspace, *observations)
    run_stages(Run(workspace, full), "stories", "sagas")


def sagas_of(workspace, observations):
    with workspace.db.read() as connection:
        query = (
            "SELECT source_id, saga_id FROM posts JOIN story_posts ON post_id = id"
            " LEFT JOIN saga_stories USING (story_id)"
        )
        found = dict(connection.exec_driver_sql(query).all())
    return [found[each.source_id] for each in observations]
