"""How a reader tells whoever waits for it that slow work is going forward."""

from collections.abc import Callable

listeners: list[Callable[[], None]] = []


def beat() -> None:
    """OCR has begun on one more page."""
    for listener in listeners:
        listener()
