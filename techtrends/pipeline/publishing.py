"""The stage that publishes, whose cursor is the manifest of the last snapshot."""

from techtrends.pipeline import index
from techtrends.pipeline.stage import Stage


class IndexStage(Stage):
    def finish(self) -> None:
        index.run(self.run)
