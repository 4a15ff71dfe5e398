"""Carrying out calls, from any number of threads. Each failure says how to mend the call."""

import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from techtrends.admission.memory import Trimmer
from techtrends.admission.threads import prepare_for_threads
from techtrends.admission.turns import Admission
from techtrends.agent.briefs import ToolReply, for_tools
from techtrends.agent.quoting import unmarked
from techtrends.agent.tools import TOOLS
from techtrends.answers.resolving import NOT_BUILT
from techtrends.errors import NotFound, TechTrendsError, Unavailable, Unprocessable
from techtrends.library import TechTrends
from techtrends.settings.root import data_folder

log = logging.getLogger(__name__)

MOST_BYTES = 150_000
_LONGEST_MESSAGE = 1000
_NO_FOLDER = (
    "There is no data folder where TECHTRENDS_DATA points. Ask the user to set it in this server's"
    " configuration, or to make one with `techtrends up` or `techtrends import`."
)
_MADE_UP = "This is the demo: every post, comment and figure is made up."


class Caller:
    """The data folder is opened by the first call that finds it, so it may be made later."""

    def __init__(self) -> None:
        self._folder = data_folder()
        self._library: TechTrends | None = None
        self._opening = threading.Lock()
        self._admission = Admission(Trimmer(drop_caches=self._drop_caches))

    def call(
        self, name: str, arguments: Mapping[str, Any], is_cancelled: Callable[[], bool]
    ) -> ToolReply | str:
        """The reply, or else the message of its failure."""
        try:
            return self._reply(name, arguments, is_cancelled)
        except TechTrendsError as error:
            return self._public(str(error))
        except Exception:
            log.exception("The tool %s failed", name)
            return "The server failed; its log has the cause. Try `status`, or another question."

    def _reply(
        self, name: str, arguments: Mapping[str, Any], is_cancelled: Callable[[], bool]
    ) -> ToolReply:
        if name not in TOOLS:
            raise NotFound(f"There is no tool '{name}'; there are: {', '.join(TOOLS)}.")
        tt = self._opened()
        # An empty list would pass for an answer.
        if name != "status" and not tt.published():
            raise Unavailable(f"There is no index yet. {NOT_BUILT} Then repeat the call.")
        with self._admission.working(name, is_cancelled):
            reply = TOOLS[name].call(tt, arguments)
        if tt.workspace.is_demo:
            reply.caveats.insert(0, _MADE_UP)
        if reply.bytes_taken > MOST_BYTES:
            raise Unprocessable(
                f"The reply would take {reply.bytes_taken:,} bytes, of {MOST_BYTES:,} at most."
                " Ask for less: a lower limit, a longer interval, fewer queries or fewer days."
            )
        return reply

    def _opened(self) -> TechTrends:
        with self._opening:
            if self._library is None:
                prepare_for_threads()
                try:
                    self._library = TechTrends.open(self._folder)
                except NotFound:
                    raise NotFound(_NO_FOLDER) from None
            return self._library

    def _drop_caches(self) -> None:
        if self._library:
            self._library.workspace.close()

    def _public(self, message: str) -> str:
        """Messages for the operator may name paths, which are not for a model's provider."""
        for path, name in ((self._folder, "TECHTRENDS_DATA"), (Path.home(), "~")):
            for spelling in {path, path.resolve()} - {Path(path.anchor)}:
                message = message.replace(str(spelling), name)
        message = for_tools(unmarked(message))
        if len(message) <= _LONGEST_MESSAGE:
            return message
        # It repeats a long argument, and ends with the advice.
        return f"{message[: _LONGEST_MESSAGE // 2]}…{message[-_LONGEST_MESSAGE // 2 :]}"
