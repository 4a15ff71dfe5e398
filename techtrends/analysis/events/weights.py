"""Weights as gzipped JSON, {class: {feature: weight}}, which runs no code when it is loaded."""

import gzip
from functools import cache

import orjson

from techtrends.analysis.events.sentences import DATA

Weights = dict[str, dict[str, float]]
WEIGHTS_FILE = DATA / "weights.json.gz"


def pack(weights: Weights) -> bytes:
    return gzip.compress(orjson.dumps(weights, option=orjson.OPT_SORT_KEYS), mtime=0)


def unpack(packed: bytes) -> Weights:
    return orjson.loads(gzip.decompress(packed))


@cache
def shipped_weights() -> Weights:
    return unpack(WEIGHTS_FILE.read_bytes())
