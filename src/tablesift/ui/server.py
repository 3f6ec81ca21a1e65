"""The web server, and what keeps everyone but its user out."""

import mimetypes
import secrets
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, Self

from flask import Flask, Response, abort, request
from waitress import create_server, wasyncore

from tablesift.core.errors import UsageError
from tablesift.ui.api import api
from tablesift.ui.session import Session

HOST = "127.0.0.1"
LARGEST_UPLOAD = 2**30
_THREADS = 8
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

# The registry of Windows often calls it text/plain, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


def create_app(session: Session, token: str) -> Flask:
    """Everything lies under `/token/`. A cookie would also be sent to every other port of this computer."""
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.extensions["session"] = session
    app.register_blueprint(api, url_prefix=f"/{token}/api")
    app.add_url_rule(f"/{token}/", "page", lambda: app.send_static_file("index.html"))

    @app.before_request
    def guard() -> None:
        # A site can point its own name at this address, but cannot choose the Host that the browser then sends.
        host = request.headers.get("Host", "")
        is_local = host.partition(":")[0] in (HOST, "localhost")
        origin = request.headers.get("Origin")
        is_ours = origin == f"http://{host}" or (origin is None and request.method in ("GET", "HEAD"))
        has_token = secrets.compare_digest(request.path[1:].partition("/")[0].encode(), token.encode())
        if not (is_local and is_ours and has_token):
            abort(403, "Open the full address that tablesift printed. 请打开 tablesift 启动时显示的完整地址。")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


class Server:
    """Serves for as long as its `with` block lasts. `folder` holds what is kept between starts."""

    def __init__(self, folder: Path, port: int = 0, jobs: int | None = None) -> None:
        self.session = Session(folder, jobs)
        self._sockets: dict[int, Any] = {}
        self._closing = Event()
        token = secrets.token_urlsafe(24)
        try:
            self._server = create_server(
                create_app(self.session, token),
                self._sockets,
                host=HOST,
                port=port,
                threads=_THREADS,
                max_request_body_size=LARGEST_UPLOAD,
            )
        except (OSError, OverflowError, ValueError) as error:
            self.session.close()
            raise UsageError(f"cannot listen on port {port}: {error}; leave --port out to take a free one") from None
        self.address = f"http://{HOST}:{self._server.effective_port}/{token}/"
        self._thread = Thread(target=self._serve, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()
        self._server.task_dispatcher.shutdown()
        self._closing.set()
        with suppress(OSError):
            self._server.pull_trigger()
        self._thread.join()

    def _serve(self) -> None:
        # Waitress's own loop ends only with the process.
        while not self._closing.is_set():
            wasyncore.loop(1, map=self._sockets, count=1)
        wasyncore.close_all(self._sockets)
