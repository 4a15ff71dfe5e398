"""Why a request brought nothing."""

from enum import StrEnum

from techtrends.errors import TechTrendsError
from techtrends.times import iso_time


class Reason(StrEnum):
    BAD_ADDRESS = "bad_address"
    PRIVATE_ADDRESS = "private_address"
    SKIPPED = "skipped"
    ROBOTS = "robots"
    NOT_HTML = "not_html"
    TOO_LARGE = "too_large"
    REDIRECTS = "redirects"
    REFUSED = "refused"
    SERVER_ERROR = "server_error"
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    HOST_BUSY = "host_busy"


_PASSING = {Reason.SERVER_ERROR, Reason.UNREACHABLE, Reason.TIMEOUT, Reason.HOST_BUSY}


class FetchError(TechTrendsError):
    """Its message is safe to show anyone: it holds no credentials, query or resolved address."""

    def __init__(self, reason: Reason, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.status = status

    @property
    def may_pass(self) -> bool:
        """Whether trying again later could help."""
        return self.reason in _PASSING


class Pause(StrEnum):
    """Why a host is being left alone."""

    TURN = "turn"
    CRAWL_DELAY = "crawl_delay"
    RATE_LIMIT = "rate_limit"


_EXPLANATIONS = {
    Pause.TURN: "is busy with other requests",
    Pause.CRAWL_DELAY: "has a Crawl-delay in its robots.txt, and is left alone",
    Pause.RATE_LIMIT: "has set a rate limit, and is left alone",
}


class HostBusy(FetchError):
    """No request was made, because it is not yet this host's turn."""

    def __init__(self, host: str, resume_at: float, cause: Pause = Pause.RATE_LIMIT) -> None:
        message = f"{host} {_EXPLANATIONS[cause]} until {iso_time(int(resume_at) + 1)}"
        super().__init__(Reason.HOST_BUSY, message)
        self.resume_at = resume_at
