"""The `extsum` command. It imports little, so that help and errors come at once."""

import io
import os
import signal
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from extsum.errors import ExtsumError
from extsum.methods import DEFAULT_METHOD, METHODS

app = typer.Typer(
    help="Summarize long documents by choosing their most telling sentences.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
Words = Annotated[int | None, Option(metavar="N", help="Whole sentences closest to N words.  [default: 200]")]
Sentences = Annotated[int | None, Option(metavar="N", help="Exactly N sentences, or all if there are fewer.")]


class Format(StrEnum):
    text = "text"
    json = "json"
    html = "html"


@app.command()
def summarize(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE...", help="Files or folders; - for standard input.")
    ] = None,
    method: Annotated[str, Option(metavar="NAME", help=f"One of {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    model: Annotated[Path | None, Option(metavar="DIR", help="A model that the pipeline trained.")] = None,
    words: Words = None,
    sentences: Sentences = None,
    output: Annotated[Format, Option("--format", help="JSON is a line a document; HTML is one page.")] = Format.text,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Of text files, if not UTF-8: cp1252, utf-16.")] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Processes for a batch.  [default: one a core]")
    ] = None,
) -> None:
    """Summarize PDF, text, Markdown, JATS XML, S2ORC or CORD-19 JSON, or JSON Lines.

    A file that fails is reported, the rest are summarized, and the exit status is 1.
    For example: extsum summarize papers/ --words 150 --format html > summaries.html
    """
    from extsum import output as formats
    from extsum.api import budget_of
    from extsum.batch import Batch
    from extsum.progress import progress

    if not files and sys.stdin.isatty():
        raise ExtsumError("name a file or a folder, or pipe text in; --help says more")
    files = files or [Path("-")]
    several = len(files) > 1 or files[0].is_dir() or ".jsonl" in files[0].suffixes
    render: dict[str, Callable[..., str]] = {
        "text": formats.as_headed_text if several else str,
        "json": formats.as_json,
        "html": formats.as_html,
    }
    results = Batch(method, model, budget_of(words, sentences), render[output]).run(files, encoding, jobs)

    failures = []
    if output == Format.html:
        print(formats.HTML_START)
    for result in (bar := progress(results, "summarize", unit=" documents", disable=None)):
        if isinstance(result, ExtsumError):
            failures.append(str(result))
            bar.write(f"extsum: {result}", file=sys.stderr)
        else:
            print(result, flush=True)
    if output == Format.html:
        print(formats.html_end(failures))
    raise typer.Exit(1 if failures else 0)


@app.command()
def evaluate(
    summaries: Annotated[str, Argument(help="A JSON Lines file of {id, summary}, or a method's name.")],
    corpus: Annotated[Path, Argument(help="A JSON Lines file or folder with references, or a prepared corpus.")],
    against: Annotated[list[str] | None, Option(metavar="NAME", help="A method or a file; may be repeated.")] = None,
    words: Words = None,
    sentences: Sentences = None,
) -> None:
    """Score a system beside ours (termgraph by default), with paired 95% intervals."""
    from extsum import comparison

    print(comparison.evaluate(summaries, corpus, against or DEFAULT_METHOD, words=words, sentences=sentences))


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Create a workspace in which `dvc repro` runs the whole pipeline. No file is overwritten."""
    from extsum.pipeline.workspace import init_workspace

    init_workspace(folder)
    print(f"Created {folder}. Edit params.yaml there, and run: dvc repro")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's matrices here are too small to share out
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that workers are stopped too
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # whatever the locale
    try:
        app()
    except ExtsumError as error:
        sys.exit(f"extsum: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f'extsum: this needs {error.name}, from the pipeline extra: pip install "<path or URL>[pipeline]"')
