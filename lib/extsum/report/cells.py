"""An executed notebook's cells as HTML that needs no script and no network."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

CODE_STYLE = HtmlFormatter().get_style_defs(".highlight")


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return convert(_spaced(body))

    def block_math(self, body: str) -> str:
        return f'<span class="equation">{convert(_spaced(body), display="block")}</span>'


def _spaced(latex: str) -> str:
    """The converter leaves out the room that TeX gives these, and does not know `\\arg`."""
    latex = re.sub(r"\\(log|sim)\b", r"\\,\\\1\\,", latex.replace(r"\arg\max", r"\text{argmax}"))
    return re.sub(r"\|([^|]{1,12})\|", r"{|\1|}", latex) if r"\|" not in latex else latex


def title_of(notebook: Any) -> str:
    return notebook.cells[0].source.splitlines()[0].removeprefix("# ")


def stage_html(notebook: Any, show_code: bool) -> str:
    """Code is folded, and what was printed is left out: in a stage, that is progress bars and warnings."""

    def parts() -> Iterator[str]:
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                yield _markdown(cell.source)
            elif not {"parameters", "injected-parameters"} & set(cell.metadata.get("tags", ())):
                if show_code:
                    yield f'<details class="code"><summary>code</summary>{_code(cell)}</details>'
                yield from (_output(output.data) for output in cell.outputs if "data" in output)
                if any(output.output_type == "error" for output in cell.outputs):  # it ended early, with a note
                    return

    return "\n".join(parts())


def walkthrough_html(notebook: Any) -> str:
    """Code and what it prints are the lesson. Only the solutions are folded."""

    def part(cell: Any) -> str:
        if cell.cell_type == "markdown":
            return _markdown(re.sub(r"]\((\d[\w-]+)\.ipynb\)", r"](\1.html)", cell.source))
        shown = [output for output in cell.outputs if "data" in output or output.get("name") == "stdout"]
        html = _code(cell) + "".join(_output(output.get("data") or {"text/plain": output.text}) for output in shown)
        if "solution" in cell.metadata.get("tags", ()):
            return f"<details><summary>Solution</summary>{html}</details>"
        return html

    return "\n".join(map(part, notebook.cells))


def _markdown(source: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(escape=True, exclude_anchor_links=True)).render(source)


def _code(cell: Any) -> str:
    return highlight(cell.source, PythonLexer(), HtmlFormatter())


def _output(data: Any) -> str:
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    return f'<pre class="output">{escape(data["text/plain"])}</pre>'
