"""The list of topics in force, which outlasts a slip in the operator's file."""

import logging
import threading
from pathlib import Path

from techtrends.analysis.topics.tagger import Topics, load_topics, topics_in
from techtrends.analysis.topics.topic_file import read_topic_file
from techtrends.errors import InvalidInput
from techtrends.files import replace_whole

log = logging.getLogger(__name__)

LAST_GOOD_TOPICS = "topics.last-good"


class TopicList:
    """Follows edits to `file`, and keeps a copy of its last good text in the data folder."""

    def __init__(self, file: Path | None, data: Path) -> None:
        self._file = file
        self._copy = data / LAST_GOOD_TOPICS
        self._lock = threading.Lock()
        # The good text that the copy still lacks, as the disk refused it.
        self._unsaved: str | None = None
        self._warned: str | None = None

    def topics(self) -> Topics:
        return self._in_force()[0]

    def problem(self) -> str | None:
        """Why the operator's file is not in force, and what is. It names no path."""
        return self._in_force()[1]

    def _in_force(self) -> tuple[Topics, str | None]:
        if self._file is None:
            return load_topics(None), None
        with self._lock:
            try:
                text = read_topic_file(self._file)
                topics = topics_in(text)
            except InvalidInput as error:
                topics, which = self._stand_in()
                problem = f"{error} The {which} list is used until the file is mended."
                self._warn(problem)
                return topics, problem
            self._keep(text)
            return topics, None

    def _stand_in(self) -> tuple[Topics, str]:
        try:
            return topics_in(self._unsaved or read_topic_file(self._copy)), "last good"
        except InvalidInput:
            return load_topics(None), "shipped"

    def _keep(self, text: str) -> None:
        content = text.encode()
        try:
            if not self._copy.exists() or self._copy.read_bytes() != content:
                replace_whole(self._copy, content)
            self._unsaved = self._warned = None
        except OSError as error:
            self._unsaved = text
            self._warn(f"Cannot keep a copy of the topics file: {error.strerror}.")

    def _warn(self, message: str) -> None:
        if message != self._warned:
            log.warning("%s", message)
        self._warned = message
