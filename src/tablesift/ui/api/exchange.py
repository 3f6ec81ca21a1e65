"""Reading a request and writing its answer."""

from collections.abc import Callable
from typing import TypeVar

from flask import Response, current_app, request
from msgspec import json, to_builtins

from tablesift.core.messages import Language, speaking, title, translate
from tablesift.panel.sheets.language import label
from tablesift.ui.session import Session

T = TypeVar("T")

PAGE_OF_ROWS = 50
_WORDED: dict[str, Callable[[str], str]] = {"label": label, "shown": title} | dict.fromkeys(
    ("reason", "remark", "remarks", "doubt", "doubts", "formula", "check", "base_unit"), translate
)
"""The keys under which an answer has the library's own words."""
_NAMED_BY_THE_USER = ("values", "found", "facts")


def session() -> Session:
    current: Session = current_app.extensions["session"]
    return current


def sent(kind: type[T]) -> T:
    return json.decode(request.get_data(), type=kind)


def number(name: str) -> int:
    return max(0, request.args.get(name, 0, type=int))


def is_sure() -> bool:
    """Whether the user has said yes to a `Question`."""
    return "sure" in request.args


def language() -> Language:
    """That of the asking page."""
    return "zh" if request.args.get("language") == "zh" else "en"


def reply(value: object) -> Response:
    if language() != "en":
        with speaking(language()):
            value = _translated(to_builtins(value))
    return Response(json.encode(value), mimetype="application/json")


def state(**more: object) -> Response:
    return reply(session().view() | more)


def _translated(value: object, key: str = "") -> object:
    if isinstance(value, str):
        return _WORDED[key](value) if key in _WORDED else value
    if isinstance(value, list | tuple):
        return [_translated(one, key) for one in value]
    if not isinstance(value, dict) or key in _NAMED_BY_THE_USER:
        return value
    if "subject" in value:  # The page itself words a refusal, but for a message of the library.
        return value | {"subject": translate(value["subject"])} if value["reason"] == "failed" else value
    return {name: _translated(one, name) for name, one in value.items()}
