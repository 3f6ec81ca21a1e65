"""Choosing and editing rules."""

from flask import Blueprint, Response, request
from msgspec import Struct

from tablesift.ui.api.exchange import sent, session, state
from tablesift.ui.collection import save_upload
from tablesift.ui.rulebook import Rulebook, rule_from_form
from tablesift.ui.suggestion import suggest_rule

routes = Blueprint("rules", __name__, url_prefix="/rules")


class Edit(Struct):
    instead_of: str | None
    fields: dict[str, str]


@routes.post("/preset")
def choose_preset() -> Response:
    return _replace_with(Rulebook.from_preset(sent(str)))


@routes.post("/file")
def load_file() -> Response:
    return _replace_with(Rulebook.from_file(save_upload(request.stream, request.args["name"], session().new_folder())))


@routes.post("/none")
def take_every_table() -> Response:
    return _replace_with(Rulebook())


@routes.post("/save")
def save_rule() -> Response:
    edit = sent(Edit)
    rule = rule_from_form(edit.fields)
    session().change_rules(lambda rulebook: rulebook.with_rule(rule, edit.instead_of))
    return state(saved=rule.name)


@routes.post("/delete")
def delete_rule() -> Response:
    name = sent(str)
    session().change_rules(lambda rulebook: rulebook.without(name))
    return state()


@routes.post("/from-table")
def make_from_table() -> Response:
    file, table_id = sent(tuple[str, str])
    index, file = session().chosen().index, session().chosen().document(file).file
    rule = session().rulebook.with_free_name(suggest_rule(index.table(file, table_id), index.document(file).tables))
    session().change_rules(lambda rulebook: rulebook.with_rule(rule))
    return state(saved=rule.name)


def _replace_with(rulebook: Rulebook) -> Response:
    session().change_rules(lambda _: rulebook)
    return state()
