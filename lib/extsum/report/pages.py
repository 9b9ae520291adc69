"""Executed notebooks as static pages that need no script and no network."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_PACKAGES = ("extsum", "torch", "transformers", "rouge-score", "dvc")
_FRONT = "report"


@dataclass(frozen=True)
class Page:
    notebook: Path
    corpus: str  # empty for a stage that serves them all
    label: str

    @property
    def url(self) -> str:
        return "index.html" if self.label == _FRONT else f"pages/{self.notebook.stem}.html"


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return f'<span class="equation">{convert(body, display="block")}</span>'


def markdown_html(source: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(escape=True, exclude_anchor_links=True)).render(source)


def render_site(pages: Sequence[Page], site: Path) -> None:
    template = jinja2.Template(files(__package__).joinpath("page.html").read_text("utf-8"), autoescape=True)
    menu: dict[str, list[Page]] = {}
    for page in pages:
        if page.label != _FRONT:
            menu.setdefault(page.corpus or "all corpora", []).append(page)
    for page in pages:
        notebook = nbformat.read(page.notebook, as_version=4)
        title = re.match(r"# (.*)", notebook.cells[0].source)
        html = template.render(
            page=page,
            title=title[1] if title else page.label,
            root="" if page.label == _FRONT else "../",
            menu=menu,
            body="\n".join(_cells(notebook.cells, show_code=page.label != _FRONT)),
            settings=json.dumps(notebook.metadata.papermill.parameters["params"], indent=2),
            versions=", ".join(f"{name} {version(name)}" for name in _PACKAGES),
            code_style=HtmlFormatter().get_style_defs(".highlight"),
        )
        (site / page.url).parent.mkdir(exist_ok=True)
        (site / page.url).write_text(html, encoding="utf-8")


def _cells(cells: Sequence[Any], show_code: bool) -> list[str]:
    parts = []
    for cell in cells:
        if cell.cell_type == "markdown":
            parts.append(markdown_html(cell.source))
        elif not {"parameters", "injected-parameters"} & set(cell.metadata.get("tags", ())):
            if show_code:
                code = highlight(cell.source, PythonLexer(), HtmlFormatter())
                parts.append(f'<details class="code"><summary>code</summary>{code}</details>')
            # Streams are progress bars and warnings.
            parts += [_output(output.data) for output in cell.outputs if "data" in output]
            if any(output.output_type == "error" for output in cell.outputs):  # it ended early, with a note
                break
    return parts


def _output(data: Any) -> str:
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markdown_html(data["text/markdown"])
    return f"<pre>{escape(data['text/plain'])}</pre>"
