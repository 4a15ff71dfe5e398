"""RSS documents, as replies of a stand-in site."""

from xml.sax.saxutils import escape

from tests.standins.web import Response

_NAMESPACES = (
    'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    ' xmlns:media="http://search.yahoo.com/mrss/"'
    ' xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"'
)


def item(title="One", **fields):
    tags = {"title": title, **fields}.items()
    return "".join(f"<{name}>{escape(value)}</{name}>" for name, value in tags if value)


def rss(*items, channel="", **headers):
    body = f"<title>Blog</title>{channel}" + "".join(f"<item>{one}</item>" for one in items)
    document = f'<rss version="2.0" {_NAMESPACES}><channel>{body}</channel></rss>'
    return Response(document.encode(), 200, {"Content-Type": "application/rss+xml", **headers})
