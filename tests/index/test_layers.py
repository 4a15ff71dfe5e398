import random

import numpy as np
import pytest

from techtrends.index.layers import Layers, RaggedRows
from techtrends.index.lsi import unit
from techtrends.index.vectors import LAYERS, VectorIndex, quantise, vector_rows


def test_layers_read_like_a_dictionary_and_stay_few(tmp_path):
    rng, truth, previous = random.Random(1), {}, None
    for step, size in enumerate([400, *(rng.randint(0, 12) for _ in range(40))]):
        rows = {
            i: rng.choices(range(9), k=rng.randint(0, 3))
            for i in sorted(rng.sample(range(500), size))
        }
        truth |= rows
        folder = tmp_path / str(step)
        folder.mkdir()
        values = np.array([value for row in rows.values() for value in row], np.int32)
        lengths = np.array(list(map(len, rows.values())), int)
        Layers.write(folder, "x", [RaggedRows.of(np.array(list(rows)), lengths, values)], previous)
        layers, previous = Layers(folder, "x"), folder
        found = layers.take(np.arange(500))
        split = np.split(found.arrays[0], found.offsets[1:-1])
        assert dict(zip(found.ids.tolist(), (row.tolist() for row in split), strict=True)) == truth
        assert len(layers.layers) <= 7


@pytest.mark.parametrize("dimensions", [100, 384, 512, 768, 1024])
def test_the_nearest_vector_is_found_at_any_width(tmp_path, dimensions):
    vectors = unit(np.random.default_rng(1).normal(size=(5000, dimensions)))
    blocks = (vector_rows(ids, quantise(vectors[ids])) for ids in np.split(np.arange(5000), 5))
    Layers.write(tmp_path, LAYERS, blocks, None)
    index = VectorIndex(tmp_path)
    for wanted in range(0, 5000, 250):
        assert index.nearest(vectors[wanted], np.ones(5000, bool), 1)[0].tolist() == [wanted]
        few = np.arange(5000) // 50 == wanted // 50
        assert index.nearest(vectors[wanted], few, 99)[0][0] == wanted
        assert sorted(index.nearest(vectors[0], few, 99)[0]) == np.flatnonzero(few).tolist()
