"""Reddit's OAuth API and the Arctic Shift archive, over one set of submissions."""

import base64
import time

from tests.standins.web import Response, Site, as_json

SECRET = "hunter2-secret"
TOKEN = "bearer-token-value"
BLOCK_PAGE = Response("<html><body>Blocked by network security</body></html>", 403)


class Reddit(Site):
    def __init__(self):
        super().__init__()
        self.posts = {}
        self.rate = {"X-Ratelimit-Remaining": "99.0", "X-Ratelimit-Reset": "600"}

    @property
    def environment(self):
        return {
            "TECHTRENDS_SOURCES__REDDIT__API": self.url,
            "TECHTRENDS_SOURCES__REDDIT__TOKEN_URL": f"{self.url}/api/v1/access_token",
            "TECHTRENDS_SOURCES__REDDIT__ARCHIVE_API": f"{self.url}/archive",
        }

    def add(self, post_id, age=60, subreddit="programming", **fields):
        self.posts[post_id] = {
            "id": post_id,
            "subreddit": subreddit,
            "title": f"Submission {post_id}",
            "created_utc": float(int(time.time() - age)),
            "score": 1,
            "num_comments": 0,
            "author": "someone",
            "selftext": "",
            "is_self": False,
            "url": f"https://blog.example/{post_id}",
            "permalink": f"/r/{subreddit}/comments/{post_id}/x/",
            "removed_by_category": None,
            **fields,
        }
        return self.posts[post_id]

    def answer(self, request):
        query, authorization = request.query, request.headers.get("Authorization")
        if request.path == "/archive/posts/search":
            after, before = int(query["after"]), int(query["before"])
            found = [
                post
                for post in self._newest(query["subreddit"])
                if after < float(post["created_utc"]) < before
            ]
            return as_json({"data": found[: min(int(query["limit"]), 100)]})
        if request.path == "/api/v1/access_token":
            expected = "Basic " + base64.b64encode(f"app:{SECRET}".encode()).decode()
            if authorization == expected and request.body == b"grant_type=client_credentials":
                return as_json({"access_token": TOKEN, "expires_in": 86400})
            return as_json({"error": "invalid_grant"})
        if authorization != f"bearer {TOKEN}":
            return BLOCK_PAGE
        if request.path == "/api/info":
            names = query["id"].split(",")
            return self._listing([post for key, post in self.posts.items() if f"t3_{key}" in names])
        shown = self._newest(request.path.split("/")[2])
        shown = [post for post in shown if not post["removed_by_category"]][:1000]
        names = [f"t3_{post['id']}" for post in shown]
        first = names.index(query["after"]) + 1 if "after" in query else 0
        last = first + min(int(query["limit"]), 100)
        return self._listing(shown[first:last], names[last - 1] if last < len(shown) else None)

    def _newest(self, subreddit):
        found = [post for post in self.posts.values() if post["subreddit"] == subreddit]
        return sorted(found, key=lambda post: -float(post["created_utc"]))

    def _listing(self, posts, after=None):
        children = [{"kind": "t3", "data": post} for post in posts]
        return as_json({"data": {"children": children, "after": after}}, **self.rate)
