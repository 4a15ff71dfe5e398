"""The stage that moves posts to the links that new URL rules give them."""

from sqlalchemy import Connection

from techtrends.pipeline.stage import Stage
from techtrends.preprocess import urls
from techtrends.store import logs, rekeying


class LinksStage(Stage):
    reads = logs.NEW_POSTS
    batch = 5000

    def inputs(self, connection: Connection) -> str | None:
        # A post gets its link when it is stored, so only a change of the rules makes work.
        return str(urls.RULES_VERSION) if rekeying.is_due(connection) else None

    def save(self, connection: Connection, result: list[int]) -> None:
        rekeying.rekey(connection, result)

    def finish(self) -> None:
        with self.run.db.write() as connection:
            if rekeying.is_due(connection):
                rekeying.finish(connection)
