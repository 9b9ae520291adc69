"""Render the executed notebooks, and copy the site to `reports/`."""

import shutil
from pathlib import Path

from extsum.pipeline.notebook import folder
from extsum.pipeline.params import Params
from extsum.pipeline.predictions import choices, open_corpus
from extsum.pipeline.systems import system_names
from extsum.report.explorer import explorer_papers
from extsum.report.pages import Page, render_site
from extsum.storage import atomically


def publish(params: Params, reports: Path = Path("reports")) -> None:
    pages = []
    for source in sorted(Path("notebooks").glob("[0-9]*.ipynb")):
        stage = source.stem.split("-", 1)[1]
        suffixes = [[], *([corpus] for corpus in params.corpora)]
        suffixes += [[corpus, model] for corpus in params.corpora for model in params.train.models]
        for names in suffixes:
            if (path := folder("notebooks", "-".join([stage, *names]) + ".ipynb")).exists():
                pages.append(Page(path, names[0] if names else "", " ".join([stage, *names[1:]])))

    corpora = {name: open_corpus(name) for name in params.corpora}
    digests = {name: corpus.manifest["digest"] for name, corpus in corpora.items()}
    papers = [
        paper
        for name, corpus in corpora.items()
        if params.corpora[name].quote
        for paper in explorer_papers(
            name, choices(corpus, folder("predictions", name)), system_names(params.model_dump())
        )
    ]
    site = folder("site")
    with atomically(site) as draft:
        shutil.copytree(folder("report"), draft)
        render_site(pages, draft, digests, papers, sorted(reports.glob("walkthroughs/*.html")))
    copy_site(site, reports)


def copy_site(site: Path, reports: Path) -> None:
    """Replace only what the site has, since other profiles' reports live in `reports/` too."""
    (reports / "explorer.html").unlink(missing_ok=True)  # its text may no longer be quotable
    for entry in site.iterdir():
        with atomically(reports / entry.name) as draft:
            (shutil.copytree if entry.is_dir() else shutil.copyfile)(entry, draft)
    print(f"Open {reports / 'index.html'}")
