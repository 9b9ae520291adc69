"""The report's pages: one frame, with navigation and provenance, around each notebook."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import nbformat

from extsum.report.cells import CODE_STYLE, stage_html, title_of, walkthrough_html

_FRONT = "report"
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {}  # keep the systems in their order


@dataclass(frozen=True)
class Page:
    notebook: Path
    corpus: str  # empty for a stage that serves them all
    label: str

    @property
    def url(self) -> str:
        return "index.html" if self.label == _FRONT else f"pages/{self.notebook.stem}.html"


def render_site(
    pages: Sequence[Page], site: Path, digests: Mapping[str, str], papers: list[Any], walkthroughs: Sequence[Path]
) -> None:
    """`digests`: each corpus's hash. `papers`: the explorer's, if any may be quoted. `walkthroughs`: rendered ones."""
    menu: dict[str, dict[str, str]] = {}
    for page in pages:
        if page.label != _FRONT:
            menu.setdefault(page.corpus or "all corpora", {})[page.label] = page.url
    if walkthroughs:
        menu["walkthroughs"] = _walkthrough_links(walkthroughs)
    frame = {"menu": menu, "has_explorer": bool(papers)}
    for page in pages:
        notebook = nbformat.read(page.notebook, as_version=4)
        _write(
            site,
            page.url,
            title=title_of(notebook),
            place=f"{page.corpus}: {page.label}" * bool(page.corpus),
            body=stage_html(notebook, show_code=page.label != _FRONT),
            settings=json.dumps(notebook.metadata.papermill.parameters["params"], indent=2),
            digests={name: digest for name, digest in digests.items() if page.corpus in (name, "")},
            versions=notebook.metadata.versions,
            **frame,
        )
    if papers:
        body = _TEMPLATES.get_template("explorer.html").render(papers=papers)
        _write(site, "explorer.html", title="Explorer", body=body, digests=digests, **frame)


def render_walkthroughs(notebooks: Mapping[Path, Any], reports: Path) -> None:
    links = _walkthrough_links(list(notebooks))
    for url, notebook in zip(links.values(), notebooks.values(), strict=True):
        _write(reports, url, title=title_of(notebook), body=walkthrough_html(notebook), menu={"walkthroughs": links})


def _walkthrough_links(paths: Sequence[Path]) -> dict[str, str]:
    return {path.stem.replace("-", " "): f"walkthroughs/{path.stem}.html" for path in paths}


def _write(site: Path, url: str, **parts: Any) -> None:
    html = _TEMPLATES.get_template("page.html").render(
        url=url, root="../" * url.count("/"), code_style=CODE_STYLE, **parts
    )
    (site / url).parent.mkdir(parents=True, exist_ok=True)
    (site / url).write_text(html, encoding="utf-8")
