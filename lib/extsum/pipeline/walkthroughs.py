"""What the walkthroughs start from, and how their rendered copies are made."""

from pathlib import Path

from extsum.corpora.download import download
from extsum.corpora.prepare import prepare
from extsum.corpora.settings import CorpusSettings, PrepareSettings
from extsum.corpora.store import Corpus, Example
from extsum.pipeline.notebook import folder, workspace_params

RUNNING_PAPER = "D14-1082"  # one of the validation papers
_SPLITTING = PrepareSettings(shard_size=50, split_seed=0, validation_share=0.1, test_share=0.1)


def aclsum() -> Corpus:
    """ACLSum, prepared on first use. It comes from its authors' package, so this needs no network and no pipeline."""
    workspace_params()  # moves to the root
    source = CorpusSettings(reader="aclsum", download="aclsum", path="data/raw/aclsum", words=140)
    if not Path(source.path).exists():
        download(source)
    prepared = folder("walkthroughs", "aclsum").absolute()
    return Corpus(prepared) if prepared.exists() else prepare(source, _SPLITTING, prepared, workers=1)


def running_paper() -> Example:
    return next(example for example in aclsum().examples("validation") if example.document.id == RUNNING_PAPER)


def publish_walkthroughs(reports: Path = Path("reports")) -> None:
    from extsum.pipeline.runner import execute
    from extsum.report.pages import render_walkthroughs

    sources = sorted(Path("notebooks/walkthroughs").glob("[0-9]*.ipynb"))
    folder("walkthroughs").mkdir(parents=True, exist_ok=True)
    render_walkthroughs({path: execute(path, folder("walkthroughs", path.name), {}) for path in sources}, reports)
