"""Short passages of a page's prose, found without reading the whole page."""

import re
from collections.abc import Iterator
from itertools import islice

from techtrends.preprocess.markdown import plain_line
from techtrends.preprocess.quality import prose_size

LENGTH = 240
# A passage begins with its sentence, unless that is further back than this.
_LONGEST_RUN_UP = 130
_CUT_RUN_UP = 60
# Marks and links take room that is not shown.
_READ = 2 * LENGTH
_LONG_LINE = re.compile(r"^.{50}", re.MULTILINE)
_LINES_TRIED = 40
_SENTENCE_START = re.compile(r""".*(?:\n|[.!?]["”)*_]*\s(?![a-z\d])|[。！？])""", re.DOTALL)
_SITE_TALK = re.compile(
    r"(?:we|site|website) uses? cookies|cookie (?:policy|settings|preferences)|privacy policy"
    r"|all rights reserved|skip to (?:main )?content|enable javascript|your browser (?:does|is)"
    r"|another tab or window|reload (?:this page|to refresh)|must be signed in|our newsletter"
    r"|read every piece of feedback|gratefully acknowledge support|affiliate commission"
    r"|creating an account on github|subscribe sign in"
)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)]*(?: |$)|:$|[。！？\u0e01-\u0e4e]""")
# A line that breaks off in the middle of a sentence, as in mail and PDF files.
_WRAP = re.compile(r"\n(?<=[\w,;]\n)(?<=[^\n]{40}\n) *(?=[a-z(])")
_WORD = re.compile(r"\w+")


def is_prose(line: str) -> bool:
    """Stricter than a page's quality: headings, bylines and cookie notices are not."""
    words = line.split()
    return (
        _SENTENCE_END.search(line) is not None
        and prose_size(line) > 0.8 * len(line)
        and 2 * sum(word[0].isupper() for word in words[1:]) < len(words)
        and " | " not in line
        and not _SITE_TALK.search(line.lower())
    )


class Passages:
    def __init__(self, title: str, text: str) -> None:
        self._title_words, self._text = set(_WORD.findall(title.lower())), text

    def start_for(self, place: int) -> int:
        """Where a passage that shows this place begins."""
        earliest = max(place - _LONGEST_RUN_UP, 0)
        if found := _SENTENCE_START.match(self._text, earliest, place + 1):
            return min(found.end(), place)
        if not earliest:
            return 0
        return self._text.find(" ", place - _CUT_RUN_UP, place) + 1 or place - _CUT_RUN_UP

    def openings(self) -> Iterator[str]:
        """The prose at the start of the first long lines."""
        starts = (line.start() for line in islice(_LONG_LINE.finditer(self._text), _LINES_TRIED))
        return filter(None, map(self.prose_at, starts))

    def prose_at(self, start: int) -> str | None:
        """None where a menu, a heading, code or the post's own title stands there."""
        lines = self._lines(start)
        passage = next(lines, "")
        if not self._is_own_prose(passage) or self._text.count("```", 0, start) % 2:
            return None
        while len(passage) < LENGTH and self._is_own_prose(line := next(lines, "")):
            passage += f" {line}"
        return self._trimmed(passage, start)

    def anything_at(self, start: int) -> str:
        return self._trimmed(" ".join(self._lines(start)), start)

    def _lines(self, start: int) -> Iterator[str]:
        cut = self._text[start : start + _READ] + "…" * (start + _READ < len(self._text))
        return filter(None, map(plain_line, _WRAP.sub(" ", cut).split("\n")))

    def _is_own_prose(self, line: str) -> bool:
        if not is_prose(line):
            return False
        words = _WORD.findall(line.lower()) if len(line) < LENGTH else []
        return 3 * sum(word in self._title_words for word in words) <= 2 * len(words)

    def _trimmed(self, passage: str, start: int) -> str:
        if len(passage) > LENGTH:
            whole_words = passage[:LENGTH].rpartition(" ")[0]
            passage = (whole_words if len(whole_words) > LENGTH // 2 else passage[:LENGTH]) + "…"
        before = self._text[max(start - 4, 0) : start].rstrip(' "”)*_')
        return "…" * (before[-1:] not in ".!?。！？\n") + passage
