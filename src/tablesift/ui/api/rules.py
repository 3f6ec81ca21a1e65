"""Choosing and editing rules."""

from flask import Blueprint, Response, request
from msgspec import Struct

from tablesift.rules.build import rule_values
from tablesift.ui.api.exchange import sent, session, state
from tablesift.ui.collection import save_upload
from tablesift.ui.refusal import Refusal
from tablesift.ui.rulebook import Rulebook, rule_from_form
from tablesift.ui.scratch import remove

routes = Blueprint("rules", __name__, url_prefix="/rules")


class Edit(Struct):
    instead_of: str | None
    fields: dict[str, str]
    was: dict[str, list[str]] | None = None
    """The rule as the form last had it from the server."""


@routes.post("/preset")
def choose_preset() -> Response:
    return _replace_with(Rulebook.from_preset(sent(str)))


@routes.post("/file")
def load_file() -> Response:
    folder = session().scratch.new_folder()
    try:
        return _replace_with(Rulebook.from_file(save_upload(request.stream, request.args["name"], folder)))
    finally:
        remove(folder)


@routes.post("/none")
def take_every_table() -> Response:
    return _replace_with(Rulebook())


@routes.post("/save")
def save_rule() -> Response:
    edit = sent(Edit)
    rule = rule_from_form(edit.fields)

    def change(rulebook: Rulebook) -> Rulebook:
        if edit.was and edit.instead_of is not None:
            now = rule_values(rulebook.find(edit.instead_of))
            if edit.was != {key: list(texts) for key, texts in now.items()}:
                raise Refusal("rule changed")
        return rulebook.with_rule(rule, edit.instead_of)

    session().change_rules(change)
    return state(saved=rule.name)


@routes.post("/delete")
def delete_rule() -> Response:
    name = sent(str)
    session().change_rules(lambda rulebook: rulebook.without(name))
    return state()


@routes.post("/delete-fact")
def delete_fact() -> Response:
    name = sent(str)
    session().change_rules(lambda rulebook: rulebook.without_fact(name))
    return state()


def _replace_with(rulebook: Rulebook) -> Response:
    session().change_rules(lambda _: rulebook)
    return state()
