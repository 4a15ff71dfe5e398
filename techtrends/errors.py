"""Failures whose message is written for the person who caused or can mend them."""

import shlex
import sys


class TechTrendsError(Exception):
    """The command line prints these without a traceback; the API answers with their message."""


class InvalidInput(TechTrendsError):
    """A parameter, setting or file is wrong."""


class BadParameter(InvalidInput):
    """One parameter of a question is wrong."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"Bad parameter '{self.name}': {self.cause}"


class Unprocessable(InvalidInput):
    """The request is well formed, but what it names or asks for can't be worked through."""


class NotFound(TechTrendsError):
    """The thing asked for does not exist."""


class Expired(TechTrendsError):
    """What the request builds on is no longer kept."""


class Unavailable(TechTrendsError):
    """The request is fine but cannot be served now."""


class MissingExtra(Unavailable):
    """An optional part is not installed."""

    def __str__(self) -> str:
        # This Python's own pip finds the package installed, from wherever it came.
        command = [sys.executable, "-m", "pip", "install", f"techtrends[{self.args[0]}]"]
        return f"This needs the extra `{self.args[0]}`: {shlex.join(command)}"


class Busy(Unavailable):
    """Others come first; the same request can succeed in a few seconds."""
