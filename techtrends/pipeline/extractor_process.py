"""Extraction in a child process, so that a page that crashes or hangs the C parser fails alone."""

import atexit
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from techtrends.errors import Unavailable
from techtrends.preprocess.extraction import Extraction, extract

# The ordinary time limit stops Python code and keeps the process, so it gets the first chance.
_GRACE_SECONDS = 1
# Inside uWSGI, sys.executable may be uWSGI itself.
_PYTHON = Path(sys.prefix, "bin", "python3") if "uwsgi" in sys.modules else sys.executable
_COMMAND = (_PYTHON, "-P", "-m", __name__)
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGILL, signal.SIGKILL)


class ExtractorProcess:
    """Starts with the first page, and again after one that ended it. For one thread."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        atexit.register(self.close)

    def extract(self, html: str, url: str, seconds: float) -> Extraction:
        if self._child is None or self._child.poll() is not None:
            self.close()
            pipe = subprocess.PIPE
            # In a session of its own, Ctrl-C does not reach it; it ends when its input does.
            self._child = subprocess.Popen(
                _COMMAND, stdin=pipe, stdout=pipe, start_new_session=True
            )
        assert self._child.stdin
        assert self._child.stdout
        try:
            pickle.dump((html, url, seconds), self._child.stdin)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            return _failure(self._child.wait())
        except BaseException:
            # Its answer would be taken for the next page's.
            self.close()
            raise

    def close(self) -> None:
        if self._child:
            with suppress(BrokenPipeError), self._child:
                self._child.kill()
            self._child = None


def _failure(status: int) -> Extraction:
    if -status == signal.SIGALRM:
        return Extraction("timeout")
    if -status in _CRASHES:
        return Extraction("unreadable")
    raise Unavailable(f"The process that extracts pages ended with status {status}.")


def serve() -> None:
    # Loading the extractors must not count against the first page's time.
    import_module("techtrends.preprocess.article")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    while True:
        try:
            html, url, seconds = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        # With no handler, the alarm ends the process wherever it is.
        signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE_SECONDS)
        found = extract(html, url, seconds)
        signal.setitimer(signal.ITIMER_REAL, 0)
        pickle.dump(found, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
