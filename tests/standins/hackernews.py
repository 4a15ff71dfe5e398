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
_COMMENT_FIELDS = _HIT_FIELDS | {"story_text": "", "comment_text": "text", "parent_id": "parent"}


class HackerNews(Site):
    def __init__(self):
        super().__init__()
        # An id may map to None, which is served as `null` though the lists name it.
        self.items = {}
        self.top = []
        self.list_size = 500
        # Answer 400 once this many searches for stories, or for comments, have been served.
        self.searches_allowed = self.comment_searches_allowed = float("inf")
        # Algolia's own copy of an item, where it is out of date; None if it was never indexed.
        self.indexed = {}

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

    def reply(self, item_id, parent, age=60, **fields):
        blank = {"title": None, "score": None, "descendants": None}
        comment = {"type": "comment", "parent": parent, "text": f"Comment number {item_id}"}
        return self.add(item_id, age, **blank | comment | fields)

    def delete(self, item_id):
        item = self.items[item_id]
        kept = {name: item[name] for name in ("id", "type", "time", "parent") if name in item}
        self.items[item_id] = kept | {"deleted": True}

    def answer(self, request):
        if request.path == "/v0/maxitem.json":
            return as_json(max(self.items, default=0))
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
        tags = set(query["tags"].split(","))
        allowance = "comment_searches_allowed" if "comment" in tags else "searches_allowed"
        if getattr(self, allowance) <= 0 or any(name != "created_at_i" for name, _, _ in filters):
            return as_json({"message": "invalid numeric attribute", "status": 400}, 400)
        setattr(self, allowance, getattr(self, allowance) - 1)
        found = [
            item
            for item in (self.items | self.indexed).values()
            if item
            and not _is_gone(item)
            and all(_COMPARE[sign](item["time"], int(bound)) for _, sign, bound in filters)
            and query.get("query", "") in item.get("title", "").lower()
            and tags <= {item["type"], f"story_{self._story_of(item)}"}
        ]
        found.sort(key=operator.itemgetter("time"), reverse=True)
        size = min(int(query.get("hitsPerPage", 20)), 1000)
        first = int(query.get("page", 0)) * size
        if first >= 1000:
            return as_json({"hits": [], "nbHits": 0, "message": "you can only fetch 1000 hits"})
        hits = [_hit(item, self._story_of(item)) for item in found[:1000][first:][:size]]
        return as_json({"hits": hits, "nbHits": len(found)})

    def _story_of(self, item):
        while "parent" in item:
            item = self.items.get(item["parent"]) or {"id": item["parent"]}
        return item["id"]


def _is_gone(item):
    return item.get("dead") or item.get("deleted")


def _is_story(item):
    return item.get("type") == "story" and not _is_gone(item)


def _hit(item, story):
    """Older hits carry nulls where newer ones leave the field out."""
    keeps_nulls = item["id"] % 2
    names = _COMMENT_FIELDS if item["type"] == "comment" else _HIT_FIELDS
    fields = {name: item.get(own) for name, own in names.items() if keeps_nulls or own in item}
    tags = [item["type"], f"story_{story}"]
    return {"objectID": str(item["id"]), "story_id": story, "_tags": tags, **fields}
