import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from office import SALES, html_table

import tablesift
from tablesift.core.errors import UnreadableError
from tablesift.readers import fetch, limits

PAGE = html_table(SALES).encode()
ANSWERS = {
    "/报告 1": (200, {"Content-Type": "text/html"}, PAGE),
    "/packed": (200, {"Content-Encoding": "gzip", "Content-Type": "text/html"}, gzip.compress(PAGE)),
    "/export": (200, {"Content-Type": "text/csv"}, "\n".join(";".join(row) for row in SALES).encode()),
    "/declared": (200, {"Content-Type": "text/csv; charset=windows-1251"}, "Год;N\n1;2".encode("cp1251")),
    "/moved": (302, {"Location": "/packed"}, b""),
    "/missing": (404, {}, b""),
    "/cut": (200, {"Content-Length": "99999"}, PAGE),
    "/huge": (200, {"Content-Length": str(2**40)}, b""),
    "/unannounced": (200, {}, b" " * 2**21),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/silent":
            self.rfile.read(1)
            return
        status, headers, body = ANSWERS[unquote(self.path)]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("path", ["/报告 1", "/packed", "/export", "/moved"])
def test_a_document_at_an_address(site, path):
    (table,) = tablesift.read(site + path)
    assert (table.file, table.to_rows()) == (site + path, SALES)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/missing", "damaged: the server answered 404 Not Found"),
        ("/cut", "damaged: the download broke off before the end"),
        ("/huge", "too large: over the limit of 1 MB for a download"),
        ("/unannounced", "too large: over the limit of 1 MB for a download"),
    ],
)
def test_a_failed_download_says_why(site, monkeypatch, path, reason):
    monkeypatch.setattr(limits, "DOWNLOAD_SIZE", limits.DOWNLOAD_SIZE._replace(most=1))
    with pytest.raises(UnreadableError, match=reason):
        tablesift.read(site + path)


@pytest.mark.parametrize(
    ("limit", "seconds", "path"), [("SILENCE_SECONDS", 0.05, "/silent"), ("TOTAL_SECONDS", -1, "/packed")]
)
def test_time_limits(site, monkeypatch, limit, seconds, path):
    monkeypatch.setattr(fetch, limit, seconds)
    with pytest.raises(UnreadableError, match="timed out"):
        tablesift.read(site + path)


def test_the_servers_charset_counts(site):
    assert tablesift.read(site + "/declared")[0].to_rows()[0] == ["Год", "N"]
