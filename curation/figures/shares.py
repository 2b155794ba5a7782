"""A share of a sample, as the desk gives it."""

from math import sqrt


def share(count: int, of: int) -> dict[str, float] | None:
    """With Wilson's 95% interval."""
    if not of:
        return None
    z = 1.96
    middle = (count + z * z / 2) / (of + z * z)
    margin = z * sqrt(count * (of - count) / of + z * z / 4) / (of + z * z)
    return {
        "share": count / of,
        "of": of,
        "low": max(0, middle - margin),
        "high": min(1, middle + margin),
    }
