"""What is recorded of readers, and the blocks that define browsemaps."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, model_validator

from techtrends.settings.base import Section
from techtrends.times import duration_seconds

NAME_PATTERN = r"^[a-z][a-z0-9_-]{0,39}$"
# The name under which a map's own steps are compared with its variants.
CONTROL = "control"
# Shipped maps that other features build on.
QUERIES = "queries"
COMPANY_MAPS = ("follows", "companies")

Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Action = Literal["view", "click", "search", "follow"]
Weights = Annotated[dict[Action, Annotated[float, Field(gt=0, le=1000)]], Field(min_length=1)]
Seconds = Annotated[int, BeforeValidator(duration_seconds)]


class ActivitySettings(Section):
    enabled: bool = True
    retention_days: int = Field(90, ge=0, le=36500)
    rows_per_minute: int = Field(120, ge=1)

    def oldest_kept(self, now: int) -> int | None:
        return now - self.retention_days * 86400 if self.retention_days else None


class DropBots(Section):
    module: Literal["drop_bots"] = "drop_bots"
    max_per_minute: int = Field(40, ge=1)
    max_per_day: int = Field(500, ge=1)


class DropRemoved(Section):
    module: Literal["drop_removed"] = "drop_removed"


class DropExpired(Section):
    module: Literal["drop_expired"] = "drop_expired"
    max_age_days: float = Field(30, gt=0)


class SelectSegment(Section):
    """Visitors who did `action` to at least `min_items` items of `entity`, or of `keys`."""

    module: Literal["select_segment"] = "select_segment"
    entity: Name
    action: Action
    keys: tuple[str, ...] = ()
    min_items: int = Field(1, ge=1)


class Decay(Section):
    module: Literal["decay"] = "decay"
    half_life_days: float = Field(30, gt=0)


class CountCooccurrence(Section):
    module: Literal["count_cooccurrence"] = "count_cooccurrence"
    min_visitors: int = Field(3, ge=1)
    # A longer pause ends a visit; 0 makes a visitor's whole history one visit.
    visit_gap: Seconds = 86400
    window: int = Field(5, ge=1, le=50)
    distance_power: float = Field(3, ge=0, le=5)
    backward_weight: float = Field(0.15, ge=0, le=1)
    damping: float = Field(0.5, ge=0, le=1)


Filter = DropBots | DropRemoved | DropExpired | SelectSegment | Decay
Step = Annotated[Filter | CountCooccurrence, Field(discriminator="module")]


def _ending_in_a_count(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    counts = [place for place, step in enumerate(steps) if isinstance(step, CountCooccurrence)]
    if counts != [len(steps) - 1]:
        raise ValueError("count_cooccurrence must be the last step, and be there once")
    return steps


Steps = Annotated[tuple[Step, ...], AfterValidator(_ending_in_a_count)]


class Variant(Section):
    """Another way to build a map. What it leaves out is the map's own."""

    percent: int = Field(ge=0, le=100)
    actions: Weights | None = None
    steps: Steps | None = None


class Browsemap(Section):
    entity: Name
    actions: Weights
    refresh: Seconds = 6 * 3600
    steps: Steps = (DropBots(), CountCooccurrence())
    variants: dict[Name, Variant] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _variants_fit(self) -> "Browsemap":
        if CONTROL in self.variants:
            raise ValueError(f"{CONTROL} names the map itself; call the variant something else")
        total = sum(variant.percent for variant in self.variants.values())
        if total > 100:
            raise ValueError(f"the variants' percentages add up to {total}, which is over 100")
        return self

    @property
    def feeds(self) -> dict[tuple[str, str], float]:
        """The weight of each entity and action that the map reads."""
        return {(self.entity, action): weight for action, weight in self.actions.items()}

    @property
    def filters(self) -> list[Filter]:
        return [step for step in self.steps if not isinstance(step, CountCooccurrence)]

    @property
    def count(self) -> CountCooccurrence:
        last = self.steps[-1]
        assert isinstance(last, CountCooccurrence)
        return last

    def arms(self) -> dict[str, "Browsemap"]:
        """The map and each of its variants, as maps to be built."""
        arms = {CONTROL: self}
        for name, variant in self.variants.items():
            own = {"actions": variant.actions or self.actions, "steps": variant.steps or self.steps}
            arms[name] = self.model_copy(update=own)
        return arms


_SHIPPED: dict[str, dict[str, Any]] = {
    "posts": {
        "entity": "post",
        "actions": {"view": 1.0, "click": 1.0},
        "refresh": "1h",
        "steps": [DropBots(), DropRemoved(), Decay(), CountCooccurrence()],
    },
    "companies": {
        "entity": "company",
        "actions": {"view": 1.0},
        "steps": [DropBots(), DropRemoved(), Decay(), CountCooccurrence()],
    },
    "follows": {
        "entity": "company",
        "actions": {"follow": 1.0},
        "steps": [
            DropBots(),
            DropRemoved(),
            CountCooccurrence(visit_gap="0s", window=20, distance_power=0, backward_weight=1),
        ],
    },
    "queries": {
        "entity": "query",
        "actions": {"search": 1.0},
        "refresh": "1h",
        "steps": [DropBots(), Decay(), CountCooccurrence(visit_gap="30m", backward_weight=0.5)],
    },
}


def _over_shipped(blocks: Any) -> Any:
    """A new block adds a map; one with a shipped map's name changes only the keys it has."""
    if not isinstance(blocks, dict):
        return blocks
    return _SHIPPED | {
        name: _SHIPPED.get(name, {}) | block if isinstance(block, dict) else block
        for name, block in blocks.items()
    }


Browsemaps = Annotated[dict[Name, Browsemap], BeforeValidator(_over_shipped)]
SHIPPED_MAPS: dict[str, Browsemap] = TypeAdapter(Browsemaps).validate_python({})
