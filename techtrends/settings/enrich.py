from pydantic import Field

from techtrends.settings.base import Section


class CompaniesSettings(Section):
    # The least confidence of a mention. Unset, it is the one with the best F0.5 in training.
    threshold: float | None = Field(default=None, gt=0, le=1)
