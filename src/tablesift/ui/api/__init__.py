"""What the page can ask for. A request that changes something is answered with the whole new state."""

from flask import Blueprint, Response, request
from msgspec import DecodeError

from tablesift.core.errors import TablesiftError
from tablesift.ui.api import dataset, documents, downloads, lessons, review, rules
from tablesift.ui.api.exchange import reply, session
from tablesift.ui.refusal import Refusal, error_view

api = Blueprint("api", __name__)
for module in (documents, rules, review, dataset, lessons, downloads):
    api.register_blueprint(module.routes)


@api.before_request
def refuse_another_tabs_documents() -> None:
    chosen = session().collection
    if request.args.get("of") not in (None, chosen.key if chosen else ""):
        raise Refusal("other tab")


@api.errorhandler(TablesiftError)
@api.errorhandler(OSError)
@api.errorhandler(DecodeError)
def failed(error: Exception) -> tuple[Response, int]:
    return reply(error_view(error)), 400
