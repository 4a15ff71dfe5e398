"""Stories and sagas on big news days, against `gold/sagas`.

    python -m benchmarks.news_days DATA_FOLDER KEPT_FOLDER

The whole months of the labelled days are built with the environment's settings, and only the listed
posts are scored. KEPT_FOLDER keeps the stages before stories, so that a second run takes seconds.
Set TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS=0, with another folder, for a score without embeddings.

The clustering was tuned on these days, so the figures are too kind.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import read_lines, techtrends, write_lines
from benchmarks.metrics import b_cubed
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.pipeline.stage import STAGES
from techtrends.workspace import Workspace
from training.news_days import Eventful, Labelled, read_labels

_ORDER = list(STAGES)
_KEPT_STAGES = _ORDER[: _ORDER.index("stories")]
_SCORED_STAGES = _ORDER[_ORDER.index("stories") : _ORDER.index("index")]


def prepare(data: Path, labels: Sequence[Labelled], folder: Path) -> None:
    if not folder.exists():
        months = {day[:7] for row in labels for day in (row.first_day, row.last_day)}
        rows = (row for file in sorted((data / "posts").iterdir()) for row in read_lines(file))
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "months.jsonl")
            write_lines(file, (row for row in rows if row["time"][:7] in months))
            techtrends(folder, "import", file)
    workspace = Workspace.open(folder)
    run_stages(Run(workspace, full=True), *_KEPT_STAGES)
    workspace.close()


def groups_of(workspace: Workspace, labels: Sequence[Labelled], query: str) -> list[Hashable]:
    """`query` gives each post's source, source id and group."""
    with workspace.db.read() as connection:
        found = {(row[0], row[1]): row[2] for row in connection.exec_driver_sql(query)}
    return [found[row.source, row.source_id] for row in labels]


def story_scores(
    labels: Sequence[Labelled | Eventful], stories: Sequence[Hashable]
) -> tuple[float, float]:
    """B-cubed precision over all posts, and recall over those of events with several."""
    events = [(row.affair, row.event) for row in labels]
    sizes = Counter(events)
    several = [pair for pair in zip(stories, events, strict=True) if sizes[pair[1]] > 1]
    return b_cubed(stories, events)[1], b_cubed(*zip(*several, strict=True))[2]


def report(workspace: Workspace, labels: Sequence[Labelled]) -> None:
    query = "SELECT source, source_id, story_id FROM posts JOIN story_posts ON post_id = id"
    stories = groups_of(workspace, labels, query)
    query = (
        "SELECT source, source_id, coalesce(saga_id, -story_id) FROM posts"
        " JOIN story_posts ON post_id = id LEFT JOIN saga_stories USING (story_id)"
    )
    sagas = groups_of(workspace, labels, query)
    print(f"{'':<14}story precision  recall  saga F1  precision  recall")
    for affair in [*sorted({row.affair for row in labels}), "all"]:
        places = [place for place, row in enumerate(labels) if affair in (row.affair, "all")]
        rows = [labels[place] for place in places]
        of_stories = story_scores(rows, [stories[place] for place in places])
        of_sagas = b_cubed([sagas[place] for place in places], [row.saga for row in rows])
        line = "{:<14}{:15.3f}{:8.3f}{:9.3f}{:11.3f}{:8.3f}"
        print(line.format(affair, *of_stories, *of_sagas))


def main(data: Path, kept: Path) -> None:
    labels = read_labels(data)
    prepare(data, labels, kept)
    with TemporaryDirectory() as scratch:
        workspace = Workspace.open(shutil.copytree(kept, Path(scratch, "data")))
        run_stages(Run(workspace, full=True), *_SCORED_STAGES)
        report(workspace, labels)
        workspace.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
