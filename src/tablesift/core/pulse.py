"""How OCR tells whoever waits for it that its slow work is going forward."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[bool], None]

_listeners: list[Listener] = []


def beat(is_new: bool) -> None:
    """OCR is about to examine a picture: one that it has not seen, or one that it comes back to."""
    for listener in reversed(_listeners):
        listener(is_new)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """For the whole process. The latest listener hears first, and may stop the work by raising an error."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
