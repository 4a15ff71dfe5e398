"""What is kept of a client's address: enough to recognise it today, and nothing tomorrow."""

import hmac

HASH_BITS = 44


def address_hash(address: str, day: int, key: bytes) -> int:
    """A number with the key's day in the bits above `HASH_BITS`."""
    digest = hmac.digest(key, address.encode(), "sha256")
    return day << HASH_BITS | int.from_bytes(digest[:8]) >> (64 - HASH_BITS)
