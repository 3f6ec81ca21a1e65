"""What the page can ask for. A request that changes something is answered with the whole new state."""

from flask import Blueprint, Response
from msgspec import DecodeError

from tablesift.core.errors import TablesiftError
from tablesift.ui.api import documents, downloads, review, rules
from tablesift.ui.api.exchange import reply
from tablesift.ui.refusal import Refusal

api = Blueprint("api", __name__)
for module in (documents, rules, review, downloads):
    api.register_blueprint(module.routes)


@api.errorhandler(Refusal)
def refused(refusal: Refusal) -> tuple[Response, int]:
    return reply({"reason": refusal.reason, "subject": refusal.subject}), 400


@api.errorhandler(TablesiftError)
@api.errorhandler(OSError)
@api.errorhandler(DecodeError)
def failed(error: Exception) -> tuple[Response, int]:
    return reply({"reason": "failed", "subject": str(error)}), 400
