"""One HTML page that needs no other file."""

from html import escape

from tablesift.core.mark import HTML_MARK
from tablesift.core.rules import Selection
from tablesift.core.views.html import table_html
from tablesift.core.views.text import facts_of
from tablesift.writers.base import TextWriter

_HEAD = f"""<!doctype html>
<html><head><meta charset="utf-8">{HTML_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>Tables</title>
<style>
body {{ font: 14px/1.45 system-ui, sans-serif; margin: 2em; color: #1f2933 }}
section {{ margin-bottom: 2.5em; overflow-x: auto }}
h2 {{ font-size: 1em; font-weight: normal; color: #616e7c }}
table {{ border-collapse: collapse }}
caption {{ text-align: left; font-weight: bold; padding-bottom: .3em }}
caption small {{ font-weight: normal; margin-left: 1em }}
td, th {{ border: 1px solid #cbd2d9; padding: .2em .6em }}
th {{ background: #eef2f6 }}
td[align] {{ white-space: nowrap; font-variant-numeric: tabular-nums }}
pre {{ white-space: pre-wrap; font: inherit }}
</style></head><body>
"""


class HtmlWriter(TextWriter):
    head = _HEAD
    foot = "</body></html>\n"

    @classmethod
    def encode(cls, selection: Selection) -> bytes:
        parts = [(facts_of(table), table_html(table)) for table in selection.document.tables]
        parts += [
            (hit.place(selection.document.file), f"<pre>{escape(hit.page.text)}</pre>") for hit in selection.pages
        ]
        return "".join(f"<section><h2>{escape(title)}</h2>\n{body}</section>\n" for title, body in parts).encode()
