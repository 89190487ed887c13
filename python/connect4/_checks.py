"""Checks of arguments that several functions share."""

import operator

MAX_SEED = 2**64 - 1


def whole_number(value: int, least: int, most: int, name: str) -> int:
    """Returns the value as a plain int, or raises an error that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number
