"""Fetching and extracting one page for somebody who is waiting. Nothing is stored."""

import threading

from techtrends.crawler.fetcher import Fetcher
from techtrends.pipeline.extractor_process import ExtractorProcess
from techtrends.preprocess.extraction import Extraction
from techtrends.settings.root import Settings

EXTRACTION_SECONDS = 5
# The process takes a second or two to start, and holds its memory until it ends.
_IDLE_SECONDS = 60


class LinkReader:
    """For any number of threads."""

    def __init__(self, settings: Settings) -> None:
        self._fetcher = Fetcher(settings.fetch, settings.data)
        self._lock = threading.Lock()
        self._extractor = ExtractorProcess()
        self._closer: threading.Timer | None = None

    def read(self, link: str) -> Extraction:
        """Raises FetchError. Pages are extracted one at a time, in a process of their own."""
        page = self._fetcher.fetch(link.strip())
        with self._lock:
            if self._closer:
                self._closer.cancel()
            self._closer = threading.Timer(_IDLE_SECONDS, self._close)
            self._closer.daemon = True
            self._closer.start()
            return self._extractor.extract(page.html, page.url, EXTRACTION_SECONDS)

    def _close(self) -> None:
        with self._lock:
            self._extractor.close()
