"""Has the teacher score unlabelled titles: `python -m training.events.teach DATA`."""

import sys
from pathlib import Path

import numpy as np

from techtrends.analysis.events.assertion import is_news
from techtrends.analysis.events.screen import may_report
from training.data import Titles, training_titles
from training.events import data as sets
from training.events.data import Labelled, Parser
from training.events.lessons import lesson_of
from training.events.teacher import Teacher


def unlabelled_news(titles: Titles, labelled: list[Labelled]) -> dict[str, str]:
    """By id, the distinct Hacker News titles that would reach the network."""
    parse, seen = Parser().parse, {one.text.lower() for one in labelled}
    found = {}
    for (source, post), title in titles.items():
        if source == "hackernews" and title.text.lower() not in seen:
            seen.add(title.text.lower())
            for parsed in parse([Labelled(title.text, {})]):
                if may_report(title.text, bool(parsed.sentence.firms)) and is_news(parsed.sentence):
                    found[post] = title.text
    return found


def main(data: Path) -> None:
    titles = training_titles(data)
    labelled = sets.labelled_posts(titles) + sets.written_examples()
    sentences = Parser().parse(labelled)
    _, truth, importance = zip(*map(lesson_of, sentences), strict=True)
    teacher = Teacher()
    teacher.fit(
        [parsed.labelled.text for parsed in sentences],
        np.array(truth, np.float32),
        np.array(importance, np.float32),
    )
    news = unlabelled_news(titles, labelled)
    sets.write_taught(list(news), teacher.log_odds(list(news.values())))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
