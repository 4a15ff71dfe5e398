"""Fits the screen, the network and the regressions of events: `python -m training.events DATA`."""

import gzip
import random
import sys
from pathlib import Path

import numpy as np
import orjson
from threadpoolctl import threadpool_limits

from techtrends.analysis.events.network import NETWORK_FILE, symbols
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.screen import SCREEN_FILE
from techtrends.analysis.events.weights import WEIGHTS_FILE, pack
from training.data import Titles, training_titles
from training.events import data as sets
from training.events.data import Labelled, Parsed, Parser
from training.events.network import Lesson, Trainer
from training.events.regression import fit_classes
from training.events.screen import fit_screen
from training.events.vectors import word_vectors

# The tweets are labelled by subject, one each, which only roughly says what happened.
TWEET_IMPORTANCE = 0.4
# The posts were chosen for being hard; the written examples keep the plain wordings safe.
WRITTEN_IMPORTANCE = 2.0
# A class that a title was not judged for, and has no cue of, is nearly always absent.
PRESUMED_IMPORTANCE = 0.3
UNCLEAR_TRUTH, UNCLEAR_IMPORTANCE = 0.4, 0.4
DRAWN_FOR_SCREEN, DRAWN_FOR_NETWORK = 15_000, 3_000


def lesson_of(parsed: Parsed) -> Lesson:
    def taught(name: str) -> tuple[float, float]:
        if name in parsed.labelled.verdicts:
            return parsed.labelled.verdicts[name], parsed.importance
        if name in parsed.labelled.unclear:
            return UNCLEAR_TRUTH, UNCLEAR_IMPORTANCE
        return 0, 0 if name in parsed.cues else PRESUMED_IMPORTANCE * parsed.importance

    truth, importance = map(list, zip(*map(taught, EVENT_NAMES), strict=True))
    return Lesson(symbols(parsed.sentence, parsed.cues), truth, importance)


def write_network(sentences: list[Parsed], vectors: dict[str, np.ndarray]) -> None:
    trainer = Trainer([lesson_of(parsed) for parsed in sentences], vectors)
    trainer.fit()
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
    write_network(labelled + 2 * written + on_subject + drawn[:DRAWN_FOR_NETWORK], vectors)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    earlier = training_titles(folder)
    # Threads only slow down products this small.
    with threadpool_limits(1):
        distinct = dict.fromkeys(title.text.lower() for title in earlier.values())
        write_models(folder, earlier, word_vectors(distinct))
