"""Make sure of every input before any work starts."""

from pathlib import Path

from extsum.corpora.download import download
from extsum.corpora.nyt import LICENCE
from extsum.errors import ExtsumError
from extsum.pipeline.notebook import DATA
from extsum.pipeline.params import Params

_EMPTY_BY_DEFAULT = DATA / "raw" / "categories", DATA / "pool"  # DVC wants a dependency to hold a file


def fetch_corpora(params: Params) -> None:
    """Name all that is missing at once, and only then download what can be downloaded."""
    for path in _EMPTY_BY_DEFAULT:
        path.mkdir(parents=True, exist_ok=True)
        (path / ".keep").touch()
    absent = {name: corpus for name, corpus in params.corpora.items() if not Path(corpus.path).exists()}
    missing = [
        f"corpus {name} is not at {corpus.path}" + (f". {LICENCE}" if corpus.reader == "nyt" else "")
        for name, corpus in absent.items()
        if not corpus.download
    ]
    if not Path(params.categories.path).exists():
        missing.append(f"the arXiv metadata (categories.path) is not at {params.categories.path}")
    if missing:
        raise ExtsumError("\n  ".join(["inputs are missing; docs/corpora.md says where to get them:", *missing]))
    if params.compute.device == "cuda":
        from extsum.devices import choose_device

        choose_device("cuda")
    for corpus in absent.values():
        if not Path(corpus.path).exists():  # two corpora may share a path
            download(corpus)
    (DATA / "checked").write_text("The settings are valid and the inputs exist.\n", encoding="utf-8")


def fetch_models(params: Params) -> None:
    """Put every pretrained model that the settings name in the hub's cache, for a run with no network."""
    from extsum.encoders.trainable import pretrained

    transformers = [one.transformer for one in params.graphsum_settings().values() if one.encoder == "transformer"]
    names = [
        params.embed.model,
        params.bottleneck.method.nsp_model,
        params.categories.finetune,
        *transformers,
    ]
    for name in dict.fromkeys(filter(None, names)):
        print(f"Fetching {name}")
        pretrained(name)
