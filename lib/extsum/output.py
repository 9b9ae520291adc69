"""The command line's three formats. Each streams, so that a batch need not fit in memory."""

import json
from collections.abc import Iterable, Iterator
from html import escape

from extsum.errors import ExtsumError
from extsum.summary import Summary

Results = Iterable[Summary | ExtsumError]

_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Summaries</title><style>
body { max-width: 48rem; margin: auto; padding: 1rem; font: 17px/1.55 Georgia, serif; overflow-wrap: anywhere; }
h1, h2, small { font-family: system-ui, sans-serif; }
h2 { font-size: 1.2rem; margin: 2rem 0 0; }
small { color: #595959; }
li { margin: .5rem 0; }
</style></head><body><h1>Summaries</h1>"""


def as_text(results: Results, labelled: bool) -> Iterator[str]:
    """One sentence a line. If `labelled`, each summary has a heading."""
    for summary in _summaries(results):
        document = summary.document
        yield f"# {document.title or document.id}\n# {document.id}\n{summary}\n" if labelled else str(summary)


def as_json(results: Results) -> Iterator[str]:
    for summary in _summaries(results):
        document = summary.document
        line = {"id": document.id, "indices": summary.indices, "sentences": summary.sentences}
        yield json.dumps(line, ensure_ascii=False)


def as_html(results: Results) -> Iterator[str]:
    yield _HEAD
    failures = []
    for result in results:
        if isinstance(result, ExtsumError):
            failures.append(f"<li>{escape(str(result))}</li>")
            continue
        document = result.document
        yield f"<section><h2>{escape(document.title or document.id)}</h2><small>{escape(document.id)}</small><ul>"
        for index in result.indices:
            page = document.sentences[index].page
            place = ", ".join(filter(None, [document.heading(index), f"page {page}" if page else ""]))
            yield f"<li>{escape(document.texts[index])} <small>{escape(place)}</small></li>"
        yield "</ul></section>"
    if failures:
        yield f"<section><h2>Not summarized</h2><ul>{''.join(failures)}</ul></section>"
    yield "</body></html>"


def _summaries(results: Results) -> Iterator[Summary]:
    return (result for result in results if isinstance(result, Summary))
