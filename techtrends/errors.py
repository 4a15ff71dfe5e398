"""Failures whose message is written for the person who caused or can mend them."""


class TechTrendsError(Exception):
    """The command line prints these without a traceback; the API answers with their message."""


class InvalidInput(TechTrendsError):
    """A parameter, setting or file is wrong."""


class NotFound(TechTrendsError):
    """The thing asked for does not exist."""


class Expired(TechTrendsError):
    """What the request builds on is no longer kept."""


class Unavailable(TechTrendsError):
    """The request is fine but cannot be served now."""
