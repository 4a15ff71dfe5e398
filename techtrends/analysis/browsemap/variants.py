"""Which visitors are served which variant of a map."""

from hashlib import sha256

from techtrends.settings.browsemaps import CONTROL, Browsemap


def variant_for(name: str, browsemap: Browsemap, visitor: str) -> str:
    """The same in every process and on every day, and independent between maps."""
    bucket = int.from_bytes(sha256(f"{name}/{visitor}".encode()).digest()[:8]) % 100
    for variant, settings in browsemap.variants.items():
        bucket -= settings.percent
        if bucket < 0:
            return variant
    return CONTROL


def arm_name(name: str, variant: str) -> str:
    """What a variant is published as."""
    return name if variant == CONTROL else f"{name}/{variant}"


def trial_key(name: str, browsemap: Browsemap, variant: str) -> str:
    """The key of a variant's views and clicks. Changing the block begins a new comparison."""
    block = browsemap.model_dump_json(exclude={"refresh"})
    return f"{name}/{variant}/{sha256(block.encode()).hexdigest()[:8]}"
