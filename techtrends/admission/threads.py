"""What a process does before it answers questions in several threads."""

from contextlib import suppress
from importlib import import_module

from techtrends.admission.memory import share_one_heap

# What the library imports inside functions, to keep commands quick. Threads that import one
# package at the same time can each get it half made.
_IMPORTED_LATE = ("nltk", "onnxruntime", "tokenizers")


def prepare_for_threads() -> None:
    share_one_heap()
    for name in _IMPORTED_LATE:
        # The embedding runtime is not installed on every platform.
        with suppress(ModuleNotFoundError):
            import_module(name)
