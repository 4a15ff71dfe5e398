"""The pages and their assets. A page is only a frame, which its script fills from the API."""

import mimetypes
from functools import partial

from flask import Blueprint, Response, abort, render_template, request, url_for
from werkzeug.exceptions import NotFound

from techtrends.analysis.events.records import DEFINITIONS
from techtrends.answers.parameters import FIELD_EXAMPLES, JOB_FIELD_EXAMPLES
from techtrends.web.api import library
from techtrends.web.assets import assets, modules_of

blueprint = Blueprint("pages", __name__)

# Each page has a template and a script of the same name.
PAGES = {
    "home": "/",
    "explore": "/explore",
    "link": "/explore/link",
    "topics": "/explore/topics",
    "stories": "/explore/stories",
    "companies": "/explore/companies",
    "events": "/explore/events",
    "hiring": "/explore/hiring",
    "rivals": "/explore/rivals",
    "following": "/explore/following",
    "status": "/explore/status",
    "post": "/explore/post/<int:key>",
    "story": "/explore/story/<int:key>",
    "event": "/explore/event/<int:key>",
    "saga": "/explore/saga/<int:key>",
    "company": "/explore/company/<path:key>",
    "about": "/about",
    "api": "/api",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    # Bootstrap draws its form controls with data: images, and a PNG is made from a blob.
    " img-src 'self' data: blob:"
)


def _asset_url(name: str) -> str:
    return url_for("pages.asset", file_name=assets()[name].file_name)


def _page(name: str, key: int | str = "", status: int = 200) -> Response:
    settings = library().workspace.settings
    html = render_template(
        f"{name}.html",
        page=name,
        key=key,
        asset=_asset_url,
        modules_of=modules_of,
        is_demo=library().workspace.is_demo,
        remote_images=settings.ui.remote_images,
        activity=settings.activity,
        event_kinds=DEFINITIONS,
        query_fields=FIELD_EXAMPLES,
        job_fields=JOB_FIELD_EXAMPLES,
    )
    headers = {
        "Content-Security-Policy": _POLICY + " https:" * settings.ui.remote_images,
        # A page's address holds the reader's query, which is no business of the sites it links to.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
    return Response(html, status, headers)


for _name, _path in PAGES.items():
    blueprint.add_url_rule(_path, _name, partial(_page, _name), strict_slashes=False)


@blueprint.get("/explore/<path:key>")
def missing(key: str) -> Response:
    return _page("missing", status=404)


@blueprint.before_app_request
def _missing_for_browsers() -> Response | None:
    """A wrong address anywhere else gets the page only if that is what the client asks for."""
    wanted = request.accept_mimetypes.best_match(["application/json", "text/html"])
    if isinstance(request.routing_exception, NotFound) and wanted == "text/html":
        return missing(request.path)
    return None


@blueprint.get("/assets/<path:file_name>")
def asset(file_name: str) -> Response:
    found = next((each for each in assets().values() if each.file_name == file_name), None)
    if found is None:
        abort(404, "There is no such asset; reload the page.")
    response = Response(found.body, mimetype=mimetypes.guess_type(file_name)[0])
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = found.gzipped, "gzip"
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.vary.add("Accept-Encoding")
    return response
