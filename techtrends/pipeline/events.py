"""The stage that joins what posts report into one record for each event."""

from sqlalchemy import Connection

from techtrends.pipeline.company_base import BASE_REVISION
from techtrends.pipeline.stage import Stage
from techtrends.store import event_claims, event_joining, logs
from techtrends.versions import VERSIONS


class EventsStage(Stage):
    # Also a post's story and labels decide its record.
    reads = logs.POST_CHANGES
    label = "Joining events"
    # Few posts report an event, and those that are joined together share their neighbours.
    batch = 250_000

    def version(self) -> str:
        return str(VERSIONS["records"])

    def inputs(self, connection: Connection) -> str:
        return str(BASE_REVISION.get(connection))

    def read(self, connection: Connection, ids: list[int]) -> list[int]:
        return event_claims.posts_concerned(connection, ids)

    def save(self, connection: Connection, result: list[int]) -> None:
        event_joining.rejoin(connection, result)
