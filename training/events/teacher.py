"""A pretrained transformer, fine-tuned on the labels. It needs torch and transformers."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel, AutoTokenizer

from techtrends.analysis.events.records import EVENT_NAMES

MODEL = "FacebookAI/roberta-base"
FROZEN_LAYERS = 6
LONGEST = 40
EPOCHS = 2
BATCH = 32
RATE, HEAD_RATE = 7e-5, 1.5e-3

# The places of some texts of one length, and their tokens, which so need no padding.
Batch = tuple[list[int], torch.Tensor]


class Teacher:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self._random = np.random.default_rng(0)
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        # On a CPU the default attention and GELU are slow, as is dropout, which stays off.
        self.encoder = AutoModel.from_pretrained(
            MODEL, attn_implementation="eager", hidden_act="gelu_pytorch_tanh"
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(EVENT_NAMES))
        torch.nn.init.constant_(self.head.bias, -3.5)
        groups = [{"params": part.parameters()} for part in (self.encoder, self.head)]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def fit(self, texts: Sequence[str], truth: np.ndarray, importance: np.ndarray) -> None:
        batches = self.course(texts, truth)
        for step, (places, tokens) in enumerate(batches, 1):
            pace = min(step / 80, 1 - step / len(batches))
            self.learn(tokens, truth[places], importance[places], pace)

    def course(self, texts: Sequence[str], truth: np.ndarray) -> list[Batch]:
        """The many texts that report nothing are shared out among the epochs, to save time."""
        turns = np.arange(len(texts)) % EPOCHS
        return [
            batch
            for epoch in range(EPOCHS)
            for batch in self.batches(texts, np.flatnonzero(truth.any(axis=1) | (turns == epoch)))
        ]

    def learn(
        self, tokens: torch.Tensor, truth: np.ndarray, importance: np.ndarray, pace: float
    ) -> None:
        for group, rate in zip(self.optimizer.param_groups, (RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * pace
        targets = map(torch.from_numpy, (truth, importance))
        loss = binary_cross_entropy_with_logits(self._scores(tokens), *targets, reduction="sum")
        (loss / BATCH).backward()
        self.optimizer.step()
        self.optimizer.zero_grad()

    @torch.no_grad()
    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        """By text and class."""
        found = np.zeros((len(texts), len(EVENT_NAMES)), np.float32)
        # Within one autocast, the weights are converted once.
        with torch.autocast("cpu"):
            for places, tokens in self.batches(texts, np.arange(len(texts))):
                found[places] = self._scores(tokens).float().numpy()
        return found

    def batches(self, texts: Sequence[str], chosen: np.ndarray) -> list[Batch]:
        tokens = self._tokenizer(list(texts), truncation=True, max_length=LONGEST)["input_ids"]
        by_length = defaultdict(list)
        for place in self._random.permutation(chosen).tolist():
            by_length[len(tokens[place])].append(place)
        groups = [
            places[start : start + BATCH]
            for places in by_length.values()
            for start in range(0, len(places), BATCH)
        ]
        self._random.shuffle(groups)
        return [(group, torch.tensor([tokens[place] for place in group])) for group in groups]

    def _scores(self, tokens: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu"):
            words = self.encoder(tokens).last_hidden_state
        return self.head(words.mean(dim=1))
