"""Reading a request and writing its answer."""

from typing import TypeVar

from flask import Response, current_app, request
from msgspec import json

from tablesift.ui.session import Session

T = TypeVar("T")

PAGE_OF_ROWS = 50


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


def reply(value: object) -> Response:
    return Response(json.encode(value), mimetype="application/json")


def state(**more: object) -> Response:
    return reply(session().view() | more)
