from collections import defaultdict
from random import Random

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from tests.support import post, store


def unrelated(count, when="2024-03-15", seed=0):
    """Posts spread over a day, with made-up titles that have nothing in common."""
    random = Random(seed)
    return [
        post(
            " ".join("".join(random.choices("bdfgklmnprtvz", k=7)) for _ in range(5)),
            f"{when}T{number * 24 // count:02}:{number % 60:02}",
        )
        for number in range(count)
    ]


FILLER = unrelated(40)


def cluster(workspace, *observations, full=True):
    """Store posts, then run the stages up to stories, of a build or an update."""
    store(workspace, *observations)
    run_stages(Run(workspace, full), "extraction", "stories")


def story_by_source_id(workspace):
    with workspace.db.read() as connection:
        query = "SELECT source_id, story_id FROM posts LEFT JOIN story_posts ON post_id = id"
        return dict(connection.exec_driver_sql(query).all())


def story_of(workspace, observation):
    return story_by_source_id(workspace)[observation.source_id]


def groups(workspace, *observations):
    found, story = defaultdict(set), story_by_source_id(workspace)
    for observation in observations:
        assert story[observation.source_id] is not None
        found[story[observation.source_id]].add(observation.source_id)
    return sorted(map(sorted, found.values()))
