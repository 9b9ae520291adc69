"""The command line's formats, one summary at a time."""

import json
from collections.abc import Sequence
from html import escape

from extsum.summary import Summary

HTML_START = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Summaries</title><style>
body { max-width: 48rem; margin: auto; padding: 1rem; font: 17px/1.55 Georgia, serif; overflow-wrap: anywhere; }
h1, h2, small { font-family: system-ui, sans-serif; }
h2 { font-size: 1.2rem; margin: 2rem 0 0; }
small { color: #595959; }
li { margin: .5rem 0; }
</style></head><body><h1>Summaries</h1>"""


def as_headed_text(summary: Summary) -> str:
    document = summary.document
    return f"# {document.title or document.id}\n# {document.id}\n{summary}\n"


def as_json(summary: Summary) -> str:
    line = {"id": summary.document.id, "indices": summary.indices, "sentences": summary.sentences}
    return json.dumps(line, ensure_ascii=False)


def as_html(summary: Summary) -> str:
    document = summary.document
    lines = [f"<section><h2>{escape(document.title or document.id)}</h2><small>{escape(document.id)}</small><ul>"]
    for index in summary.indices:
        page = document.sentences[index].page
        place = ", ".join(filter(None, [document.heading(index), f"page {page}" if page else ""]))
        lines.append(f"<li>{escape(document.texts[index])} <small>{escape(place)}</small></li>")
    return "\n".join([*lines, "</ul></section>"])


def html_end(failures: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(failure)}</li>" for failure in failures)
    return (items and f"<section><h2>Not summarized</h2><ul>{items}</ul></section>") + "</body></html>"
