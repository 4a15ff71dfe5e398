"""The work done once for each page, in a local process or on a worker."""

from typing import Any

from techtrends.pipeline.extractor_process import ExtractorProcess
from techtrends.preprocess.extraction import Extraction, judge
from techtrends.preprocess.fingerprints import signature_of
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import base_forms
from techtrends.store.pages import unpack

_EXTRACTOR = ExtractorProcess()


class PageReader:
    def __init__(self, seconds_per_page: float) -> None:
        self._seconds = seconds_per_page

    def __call__(self, chunk: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [_record(page["id"], self._read(page)) for page in chunk]

    def _read(self, page: dict[str, Any]) -> Extraction:
        """Text that came with a post is preferred to what its HTML would give."""
        supplied = judge(unpack(page["text"]) or "")
        if page["html"] is None or not supplied.failure:
            return supplied
        return _EXTRACTOR.extract(unpack(page["html"]) or "", page["url"] or "", self._seconds)


def _record(page_id: int, found: Extraction) -> dict[str, Any]:
    words = tokens(found.text)
    return {
        "id": page_id,
        "failure": found.failure,
        "title": found.title,
        "image": found.image,
        "language": found.language,
        "length": found.length,
        "quality": found.quality,
        "is_good": found.is_good,
        "text": None if found.failure else found.text,
        "words": None if found.failure else " ".join(base_forms(words)),
        "signature": signature_of(words),
    }
