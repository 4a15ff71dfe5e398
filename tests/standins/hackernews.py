"""Hacker News's two APIs, with their quirks: null items, absent fields, and a cap of 1,000 hits."""

import operator
import re
import time

from tests.standins.web import Site, as_json

_FILTER = re.compile(r"(\w+)(>=|<=|>|<)(-?\d+)")
_COMPARE = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_HIT_FIELDS = {
    "created_at_i": "time",
    "title": "title",
    "url": "url",
    "author": "by",
    "points": "score",
    "num_comments": "descendants",
    "story_text": "text",
}


class HackerNews(Site):
    def __init__(self):
        super().__init__()
        # An id may map to None, which is served as `null` though the lists name it.
        self.items = {}
        self.top = []
        self.list_size = 500
        # Answer 400 once this many searches have been served.
        self.searches_allowed = float("inf")

    @property
    def environment(self):
        return {
            "TECHTRENDS_SOURCES__HACKERNEWS__API": f"{self.url}/v0",
            "TECHTRENDS_SOURCES__HACKERNEWS__SEARCH_API": f"{self.url}/api/v1",
        }

    @property
    def searches(self):
        return [request for request in self.requests if "search" in request.path]

    def add(self, item_id, age=60, **fields):
        """A field given as None is left out of the item."""
        item = {
            "id": item_id,
            "type": "story",
            "by": "someone",
            "time": int(time.time() - age),
            "title": f"Story number {item_id}",
            "score": 1,
            "descendants": 0,
            **fields,
        }
        self.items[item_id] = {name: value for name, value in item.items() if value is not None}
        return self.items[item_id]

    def answer(self, request):
        if match := re.fullmatch(r"/v0/item/(\d+)\.json", request.path):
            return as_json(self.items.get(int(match[1])))
        if request.path == "/v0/topstories.json":
            return as_json(self.top[: self.list_size])
        if request.path == "/v0/newstories.json":
            ids = [key for key, item in self.items.items() if item is None or _is_story(item)]
            return as_json(sorted(ids, reverse=True)[: self.list_size])
        if request.path == "/api/v1/search_by_date":
            return self._search(request.query)
        return as_json({"error": "Permission denied"}, 401)

    def _search(self, query):
        filters = _FILTER.findall(query.get("numericFilters", ""))
        if self.searches_allowed <= 0 or any(name != "created_at_i" for name, _, _ in filters):
            return as_json({"message": "invalid numeric attribute", "status": 400}, 400)
        self.searches_allowed -= 1
        found = [
            item
            for item in list(self.items.values())
            if item
            and not _is_gone(item)
            and query.get("tags", item["type"]) == item["type"]
            and all(_COMPARE[sign](item["time"], int(bound)) for _, sign, bound in filters)
        ]
        found.sort(key=operator.itemgetter("time"), reverse=True)
        size = min(int(query.get("hitsPerPage", 20)), 1000)
        first = int(query.get("page", 0)) * size
        if first >= 1000:
            return as_json({"hits": [], "nbHits": 0, "message": "you can only fetch 1000 hits"})
        return as_json({"hits": list(map(_hit, found[:1000][first:][:size])), "nbHits": len(found)})


def _is_gone(item):
    return item.get("dead") or item.get("deleted")


def _is_story(item):
    return item.get("type") == "story" and not _is_gone(item)


def _hit(item):
    """Older hits carry nulls where newer ones leave the field out."""
    keeps_nulls = item["id"] % 2
    fields = {
        name: item.get(own) for name, own in _HIT_FIELDS.items() if keeps_nulls or own in item
    }
    return {"objectID": str(item["id"]), "_tags": [item["type"]], **fields}
