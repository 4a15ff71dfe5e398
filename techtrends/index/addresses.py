"""Telling a link from a word in what someone typed."""

from functools import cache

from publicsuffixlist import PublicSuffixList

from techtrends.preprocess.urls import site_of


def link_in(text: str) -> str | None:
    """Without a scheme it takes www. or a path, since fly.io and ASP.NET/C# are words."""
    text = text.strip()
    if "." not in text or len(text.split()) != 1:
        return None
    if site_of(text):
        return text
    host, slash, _ = text.replace("?", "/").partition("/")
    has_path = bool(slash) and text != f"{host}?"
    is_address = host.lower().startswith("www.") or (has_path and host[-1:].islower())
    return f"https://{text}" if is_address and is_host(host) else None


def is_host(text: str) -> bool:
    """Whether this is a name that someone can register, or lies under one."""
    site = "." in text and "@" not in text and site_of(f"https://{text}")
    return bool(site and _suffixes().is_private(site))


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False)
