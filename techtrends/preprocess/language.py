"""The language of a text. What a page declares is ignored: templates say "en" whatever follows."""

from functools import cache
from typing import Any

_SAMPLE = 1500
_ENGLISH = frozenset({"the", "and", "of", "that", "with", "this", "you", "are", "it", "from"})
_SURELY_ENGLISH = 0.06


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # With the rarer languages in, English full of jargon passes for a creole.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


def language_of(text: str) -> str:
    """An ISO 639-1 code. Most texts are plainly English, and need not wait for the model."""
    start = max(0, len(text) - _SAMPLE) // 2
    sample = text[start : start + _SAMPLE]
    words = sample.lower().split()
    if sum(map(_ENGLISH.__contains__, words)) > _SURELY_ENGLISH * max(len(words), len(sample) / 8):
        return "en"
    return str(_identifier().classify(sample)[0])
