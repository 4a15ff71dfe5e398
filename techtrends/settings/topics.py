from pathlib import Path

from pydantic import Field

from techtrends.settings.base import Section


class TopicsSettings(Section):
    # Replaces the shipped list of technologies; a relative path starts at the data folder.
    file: Path | None = None
    min_links: int = Field(default=4, ge=2)
    false_discovery_rate: float = Field(default=0.1, gt=0, lt=1)

    def within(self, data: Path) -> "TopicsSettings":
        """With `file` made absolute, so that every process reads the same one."""
        return self.model_copy(update={"file": self.file and data / self.file.expanduser()})
