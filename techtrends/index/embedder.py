"""Sentence embeddings from an ONNX model in a local folder."""

from functools import cache
from pathlib import Path

import numpy as np

from techtrends.index.lsi import unit

MODEL_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 192
_MOST_CHARACTERS = 1200


def lead(title: str, text: str) -> str:
    """What is embedded of a post: its title and the start of its text."""
    start = text[: 2 * _MOST_CHARACTERS].strip().removeprefix(title)
    return " ".join(f"{title} {start}".split())[:_MOST_CHARACTERS]


class Embedder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer, model = (str(folder / name) for name in MODEL_FILES)
        recipe = Tokenizer.from_file(tokenizer)
        recipe.padding, recipe.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = recipe.compile()
        options = onnxruntime.SessionOptions()
        # Processes share out the cores; threads on top of them would only spin.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._inputs = {given.name for given in self._session.get_inputs()}

    def knows(self, word: str) -> bool:
        """Whether it is whole in the model's vocabulary. A word in pieces may be nonsense."""
        return len(self._tokenizer.encode(word).ids) <= len(self._tokenizer.encode("a").ids)

    def embed(self, text: str) -> np.ndarray:
        """One text at a time: in a quantised model, the rest of a batch shifts the result."""
        ids = np.array([self._tokenizer.encode(text[:_MOST_CHARACTERS]).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, {name: inputs[name] for name in self._inputs})[0]
        return unit(states[0].mean(axis=0))


@cache
def load_embedder(folder: Path) -> Embedder:
    return Embedder(folder)
