"""Settings of extraction and of stored pages."""

from typing import Annotated

from pydantic import Field

from techtrends.settings.base import Section


class PagesSettings(Section):
    extraction_seconds: Annotated[float, Field(gt=0, le=3600)] = 20
    # HTML older than this is dropped once its text is extracted; 0 keeps it for ever.
    html_retention_days: Annotated[int, Field(ge=0, le=100_000)] = 0
