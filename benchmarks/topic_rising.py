"""Rising terms beside percent growth and z-scores: big news, false alarms and delay.

Usage: python -m benchmarks.topic_rising DATA_FOLDER

The list of news is a model's recollection, and the cap on a term's variation was tuned on it.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import read_lines
from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.report import Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.analysis.terms.titles import Titles
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.topics.tagger import load_topics
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.urls import canonical_key
from techtrends.settings.core import TopicsSettings
from techtrends.times import DAY

# A model's recollection of each month's main news; any of the words counts.
NEWS = """
    2013-06 snowden prism nsa, 2014-04 heartbleed, 2014-09 shellshock, 2016-03 alphago,
    2016-04 panama, 2016-06 brexit, 2016-07 pokemon pokémon, 2016-10 dyn ddos mirai,
    2016-11 trump election, 2017-02 cloudbleed uber, 2017-03 cia vault, 2017-05 wannacry,
    2017-06 foods kalanick, 2017-09 equifax, 2017-12 bitcoin, 2018-01 meltdown spectre,
    2018-03 analytica, 2018-05 gdpr, 2018-06 github, 2018-10 hat supermicro,
    2018-12 huawei edge, 2019-03 boeing 737, 2019-04 assange hole, 2019-05 huawei,
    2019-09 stallman, 2019-10 blizzard, 2020-01 coronavirus, 2020-03 covid coronavirus,
    2020-04 zoom, 2020-06 floyd police, 2020-07 gpt, 2020-08 epic fortnite,
    2020-09 tiktok nvidia, 2020-10 dl riaa, 2020-11 m1, 2020-12 solarwinds,
    2021-01 gamestop parler, 2021-03 suez, 2021-05 colonial freenode, 2021-07 copilot pegasus,
    2021-08 csam, 2021-10 facebook meta, 2021-12 log4j, 2022-01 wordle, 2022-02 ukraine,
    2022-04 musk twitter, 2022-05 terra luna ust, 2022-08 diffusion, 2022-09 figma,
    2022-10 musk twitter, 2022-11 ftx, 2022-12 chatgpt, 2023-01 layoffs, 2023-02 bing,
    2023-03 svb, 2023-06 reddit, 2023-07 threads, 2023-08 lk, 2023-09 unity, 2023-11 altman,
    2023-12 gemini, 2024-01 boeing 737, 2024-02 sora, 2024-03 xz, 2024-05 4o,
    2024-07 crowdstrike, 2024-08 durov, 2024-11 bluesky, 2025-01 deepseek, 2025-02 doge,
    2025-04 tariffs, 2025-08 gpt, 2025-10 outage, 2025-11 cloudflare
"""
SETTINGS = TopicsSettings()
PLANTED_PER_DAY = 3

Finder = Callable[[Titles, Window], list[str]]


def read_posts(data: Path) -> tuple[Titles, list[str], Vocabulary]:
    numbers: dict[str, int] = {}
    links: dict[object, int] = {}
    populations: dict[object, int] = {}
    words, rows, texts = [], [], []
    for path in sorted(data.glob("posts/*.jsonl.gz")):
        for post in read_lines(path):
            title = [numbers.setdefault(word, len(numbers)) for word in tokens(post["title"])]
            link = links.setdefault(canonical_key(post.get("url") or "") or len(rows), len(links))
            origin = populations.setdefault((post["source"], post.get("channel")), len(populations))
            words += title
            rows.append(
                (len(title), datetime.fromisoformat(post["time"]).timestamp(), link, origin)
            )
            texts.append(post["title"])
    lengths, *columns = np.array(rows, np.int64).T.copy()
    titles = Titles(
        np.arange(len(rows)), lengths, np.array(words, np.int32), *columns, era=0 * lengths
    )
    return titles, texts, Vocabulary([*numbers, "plantedterm"])


def between(titles: Titles, start: int, end: int) -> Titles:
    return titles.where((titles.time >= start) & (titles.time < end))


def month(name: str | np.datetime64) -> Window:
    first = np.datetime64(name, "M")
    return Window(*(int(edge.astype("datetime64[s]").astype(int)) for edge in (first, first + 1)))


def finders(texts: list[str], vocabulary: Vocabulary) -> dict[str, Finder]:
    topics = load_topics(None)

    def ours(titles: Titles, window: Window) -> list[str]:
        starts = np.cumsum(titles.lengths) - titles.lengths

        def at(places: np.ndarray) -> Titles:
            lengths = titles.lengths[places]
            shifts = np.repeat(starts[places] - (np.cumsum(lengths) - lengths), lengths)
            columns = titles.time, titles.link, titles.population, titles.era
            words = titles.words[shifts + np.arange(len(shifts))]
            return Titles(places, lengths, words, *(column[places] for column in columns))

        corpus = Corpus(
            vocabulary,
            topics,
            among=np.arange(len(titles)),
            time=titles.time,
            link=titles.link,
            titles=at,
            read=lambda places: [texts[i] for i in titles.ids[places]],
        )
        rate, links = SETTINGS.false_discovery_rate, SETTINGS.min_links
        report = rising_terms(corpus, window, limit=200, min_links=links, false_discovery_rate=rate)
        return [term.query for term in report.terms]

    def peer(score: Callable[[np.ndarray, np.ndarray], np.ndarray], least: float) -> Finder:
        def find(titles: Titles, window: Window) -> list[str]:
            now, before = (
                between(titles, *window),
                between(titles, window.start - window.length, window.start),
            )
            seen, earlier = (np.bincount(t.words, minlength=len(vocabulary)) for t in (now, before))
            scores = score(seen, (earlier + 1) * len(now) / max(1, len(before)))
            scores[(seen < SETTINGS.min_links) | vocabulary.is_filler] = 0
            rising = np.flatnonzero(scores > least)
            return list(vocabulary.spell(rising[np.argsort(-scores[rising])]))

        return find

    return {
        "count test": ours,
        "growth > 200%": peer(lambda seen, expected: seen / expected - 1, 2),
        "z > 3": peer(lambda seen, expected: (seen - expected) / np.sqrt(expected), 3),
    }


def missed_news(titles: Titles, find: Finder) -> tuple[list[str], list[float]]:
    missed, seconds = [], []
    for name, *wanted in map(str.split, NEWS.split(",")):
        started = time.process_time()
        top_ten = tokens(" ".join(find(titles, month(name))[:10]))
        seconds.append(time.process_time() - started)
        if set(wanted).isdisjoint(top_ten):
            missed.append(f"{name} {wanted[0]}")
    return missed, seconds


def false_alarms(titles: Titles, find: Finder) -> float:
    shuffled = replace(titles, time=np.random.default_rng(0).permutation(titles.time))
    months = np.arange("2016-01", "2026-08", 3, dtype="datetime64[M]")
    return float(np.mean([len(find(shuffled, month(name))) for name in months]))


def delay(titles: Titles, find: Finder, word: int, start: int) -> int:
    """Days until a new word, put into a few posts a day, is in the top ten of the newest week."""
    recent = between(titles, start - 100 * DAY, start + 15 * DAY)
    random, firsts = np.random.default_rng(start), np.cumsum(recent.lengths) - recent.lengths
    for day in range(1, 15):
        end = start + day * DAY
        posts = np.flatnonzero((recent.time >= end - DAY) & (recent.time < end))
        recent.words[firsts[random.choice(posts, PLANTED_PER_DAY, replace=False)]] = word
        if "plantedterm" in " ".join(find(recent, Window(end - 7 * DAY, end))[:10]):
            return day
    return 15


def main(data: Path) -> None:
    titles, texts, vocabulary = read_posts(data)
    starts = [month(f"{year}-{half}").start for year in range(2018, 2026) for half in ("02", "09")]
    months = len(NEWS.split(","))
    print("targets: each month's news in the top ten; under 1 term a month with dates shuffled")
    for name, find in finders(texts, vocabulary).items():
        missed, seconds = missed_news(titles, find)
        days = median(delay(titles, find, len(vocabulary) - 1, start) for start in starts)
        print(
            f"{name:14} news {months - len(missed)}/{months}"
            f"  shuffled {false_alarms(titles, find):6.2f} a month"
            f"  delay {days:.1f} days  {median(seconds):.2f} s a month"
        )
        print(f"{'':14} missed: {', '.join(missed)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
