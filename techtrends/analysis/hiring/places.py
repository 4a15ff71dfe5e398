"""Places by name, and the wider places that hold them."""


def wider_places(location: str) -> tuple[str, ...]:
    """One of a job's locations, and then each place that holds it."""
    return (location,)


def places_named(typed: str) -> tuple[str, ...]:
    """The places that a user may mean, likeliest first."""
    return (typed,)
