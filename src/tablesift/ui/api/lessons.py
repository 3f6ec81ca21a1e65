"""Learning from an example, and keeping what was learned."""

from flask import Blueprint, Response, request
from msgspec import Struct, json

from tablesift.core.messages import speaking
from tablesift.ui.api.exchange import PAGE_OF_ROWS, language, number, reply, sent, session, state
from tablesift.ui.lesson import Examples, Lesson
from tablesift.ui.refusal import Refusal

routes = Blueprint("lessons", __name__, url_prefix="/lesson")


class Keeping(Struct):
    examples: Examples
    name: str
    unticked: tuple[str, ...] = ()
    """The documents in which a fact is to stay empty."""


@routes.post("")
def learn() -> Response:
    session().learn(sent(Examples))
    return state()


@routes.get("")
def show_lesson() -> Response:
    lesson, start = requested_lesson(), number("start")
    documents = lesson.documents
    counts = {"taken": sum(bool(one.taken) for one in documents), "files": len(documents)}
    if "problems" in request.args:
        documents = [one for one in documents if not one.taken or one.taken.remark]
    rows = {"rows": documents[start : start + PAGE_OF_ROWS], "total": len(documents), "step": PAGE_OF_ROWS}
    return reply(counts | rows | {"name": lesson.rule and lesson.rule.name})


@routes.post("/keep")
def keep() -> Response:
    asked = sent(Keeping)
    with speaking(language()):
        return state(saved=session().keep(_finished_lesson(asked.examples), asked.name.strip(), asked.unticked))


def requested_lesson() -> Lesson:
    return _finished_lesson(json.decode(request.args["examples"], type=Examples))


def _finished_lesson(examples: Examples) -> Lesson:
    """Another tab may have started another since."""
    lesson = session().lesson
    if not (lesson and lesson.task.succeeded) or examples != lesson.examples:
        raise Refusal("gone")
    return lesson
