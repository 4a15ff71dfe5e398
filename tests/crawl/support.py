from techtrends.crawler.feeds.entries import parse_document
from techtrends.crawler.http import HttpReply


def entries_of(body):
    return parse_document(HttpReply("https://a.example/feed", 200, {}, body)).entries
