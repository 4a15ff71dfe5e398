"""Fits the screen, the network and the regressions of events: `python -m training.events DATA`."""

import gzip
import random
import sys
from pathlib import Path

import numpy as np
import orjson
from threadpoolctl import threadpool_limits

from techtrends.analysis.events.network import NETWORK_FILE, Network
from techtrends.analysis.events.screen import SCREEN_FILE
from techtrends.analysis.events.weights import WEIGHTS_FILE, pack
from training.data import Titles, training_titles
from training.events import data as sets
from training.events.data import Labelled, Parser
from training.events.lessons import distilled_lesson, lesson_of
from training.events.network import Lesson, Trainer
from training.events.regression import fit_classes
from training.events.screen import fit_screen
from training.events.vectors import word_vectors

# The tweets are labelled by subject, one each, which only roughly says what happened.
TWEET_IMPORTANCE = 0.4
# The posts were chosen for being hard; the written examples keep the plain wordings safe.
WRITTEN_IMPORTANCE = 2.0
WRITTEN_REPEATS = 3
DRAWN_FOR_SCREEN, DRAWN_FOR_NETWORK = 15_000, 3_000


def fit_network(
    lessons: list[Lesson], taught: dict[str, np.ndarray], vectors: dict[str, np.ndarray]
) -> Trainer:
    """A first network, fitted on the labels, joins the teacher in teaching the second."""
    trainer = Trainer(lessons, vectors)
    trainer.fit()
    first = Network(trainer.names, trainer.vectors(), trainer.layers)
    distilled = [
        distilled_lesson(parsed, taught[parsed.labelled.text], first)
        for parsed in Parser().parse(Labelled(text, {}) for text in taught)
    ]
    trainer = Trainer(lessons + distilled, vectors)
    trainer.fit()
    return trainer


def write_network(trainer: Trainer) -> None:
    fitted = trainer.vectors()
    scale = np.abs(fitted).max(axis=1, keepdims=True).clip(min=1e-6) / 127
    np.savez_compressed(
        NETWORK_FILE,
        names=trainer.names,
        vectors=(fitted / scale).round().astype(np.int8),
        scale=scale,
        **trainer.layers._asdict(),
    )


def write_models(data: Path, titles: Titles, vectors: dict[str, np.ndarray]) -> None:
    parse = Parser().parse
    written = parse(sets.written_examples(), WRITTEN_IMPORTANCE)
    labelled = parse(sets.labelled_posts(titles)) + written
    tweets = parse(sets.labelled_tweets(data), TWEET_IMPORTANCE)
    texts = random.Random(0).sample([title.text for title in titles.values()], DRAWN_FOR_SCREEN)
    drawn = parse(Labelled(text, {}) for text in texts)

    events = [parsed for parsed in labelled if any(parsed.labelled.verdicts.values())]
    screen = orjson.dumps(fit_screen(events, drawn, vectors))
    SCREEN_FILE.write_bytes(gzip.compress(screen, mtime=0))
    WEIGHTS_FILE.write_bytes(pack(fit_classes(labelled + tweets)))
    on_subject = [parsed for parsed in tweets if any(parsed.labelled.verdicts.values())]
    # Seen again, each time with other words hidden, the few written examples are learnt in full.
    sentences = labelled + WRITTEN_REPEATS * written + on_subject + drawn[:DRAWN_FOR_NETWORK]
    write_network(fit_network(list(map(lesson_of, sentences)), sets.taught_titles(titles), vectors))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    earlier = training_titles(folder)
    # Threads only slow down products this small.
    with threadpool_limits(1):
        distinct = dict.fromkeys(title.text.lower() for title in earlier.values())
        write_models(folder, earlier, word_vectors(distinct))
