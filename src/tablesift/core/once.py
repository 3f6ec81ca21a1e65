"""A property that is computed once, also in a compiled module."""

from functools import cached_property
from typing import TypeVar

T = TypeVar("T", covariant=True)


class once(cached_property[T]):
    """mypyc turns `cached_property` itself into a plain property, but leaves a subclass of it alone."""
