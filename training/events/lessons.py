"""What the network is to make of a sentence, by its labels or by other models' scores."""

import numpy as np
from scipy.special import expit, logsumexp

from techtrends.analysis.events.network import Network, symbols
from techtrends.analysis.events.records import EVENT_NAMES
from training.events.data import Parsed
from training.events.network import Lesson

# A class that a title was not judged for, and has no cue of, is nearly always absent.
PRESUMED_IMPORTANCE = 0.3
UNCLEAR_TRUTH, UNCLEAR_IMPORTANCE = 0.4, 0.4
# The teacher and a network fitted on labels alone err differently, and do best together.
TEACHER_SHARE = 0.5


def lesson_of(parsed: Parsed) -> Lesson:
    def taught(name: str) -> tuple[float, float]:
        if name in parsed.labelled.verdicts:
            return parsed.labelled.verdicts[name], parsed.importance
        if name in parsed.labelled.unclear:
            return UNCLEAR_TRUTH, UNCLEAR_IMPORTANCE
        return 0, 0 if name in parsed.cues else PRESUMED_IMPORTANCE * parsed.importance

    truth, importance = map(list, zip(*map(taught, EVENT_NAMES), strict=True))
    return Lesson(symbols(parsed.sentence, parsed.cues), truth, importance)


def distilled_lesson(parsed: Parsed, by_teacher: np.ndarray, first: Network) -> Lesson:
    by_network = logsumexp(first.scores(parsed.sentence, parsed.cues), axis=0)
    truth = expit(TEACHER_SHARE * by_teacher + (1 - TEACHER_SHARE) * by_network).tolist()
    return Lesson(symbols(parsed.sentence, parsed.cues), truth, [parsed.importance] * len(truth))
