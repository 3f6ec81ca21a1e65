"""Choosing documents, and running."""

from pathlib import Path

from flask import Blueprint, Response, request

from tablesift.batch.sources import SOURCE_SUFFIXES
from tablesift.core.messages import Language
from tablesift.ui.api.exchange import is_sure, reply, sent, session, state
from tablesift.ui.folders import listing, typed_path

routes = Blueprint("documents", __name__)


@routes.get("/state")
def show_state() -> Response:
    if "look" in request.args and (collection := session().collection):
        collection.look()
    return state()


@routes.post("/language")
def set_language() -> Response:
    session().memory.kept.language = sent(Language)  # type: ignore[arg-type]
    session().memory.save()
    return state()


@routes.post("/quit")
def quit_app() -> Response:
    answer = state()
    answer.call_on_close(session().quit.set)
    return answer


@routes.get("/folders")
def list_folder() -> Response:
    path = request.args.get("path")
    return reply(listing(typed_path(path) if path else Path.cwd()))


@routes.post("/choose")
def choose_folder() -> Response:
    session().choose_folder(typed_path(sent(str)), is_sure())
    return state()


@routes.post("/forget")
def forget_folder() -> Response:
    session().forget(sent(str))
    return state()


@routes.get("/suffixes")
def list_suffixes() -> Response:
    return reply(sorted(SOURCE_SUFFIXES))


@routes.post("/drop")
def take_file() -> Response:
    return state(is_new=session().drops(is_sure()).add(request.stream, request.args["name"]))


@routes.post("/undrop")
def remove_file() -> Response:
    session().remove_dropped(sent(str))
    return state()


@routes.post("/dropped")
def count_files() -> Response:
    session().chosen().not_sent += sent(list[str] | None) or []  # type: ignore[arg-type]
    session().chosen().take_stock()
    return state()


@routes.post("/run")
def run() -> Response:
    session().run(password=sent(str), afresh="afresh" in request.args)
    return state()


@routes.post("/cancel")
def cancel() -> Response:
    session().cancel()
    return state()
