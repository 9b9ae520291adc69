"""Fetch the public corpora."""

import shutil
import tarfile
import zipfile
from importlib.resources import files
from pathlib import Path

import pooch

from extsum.corpora.settings import CorpusSettings
from extsum.errors import ExtsumError
from extsum.storage import atomically

_COHAN = "https://archive.org/download/armancohan-long-summarization-paper-code"
SOURCES = {
    "cnndm": (
        "https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0",
        [
            *(f"train-0000{part}-of-00003.parquet" for part in range(3)),
            "validation-00000-of-00001.parquet",
            "test-00000-of-00001.parquet",
        ],
    ),
    "arxiv": (_COHAN, ["arxiv-dataset.zip"]),
    "pubmed": (_COHAN, ["pubmed-dataset.zip"]),
    "cord19": (
        "https://ai2-semanticscholar-cord-19.s3-us-west-2.amazonaws.com/historical_releases",
        ["cord-19_2020-06-19.tar.gz"],
    ),
}


def download(settings: CorpusSettings) -> None:
    """Create `settings.path`. It appears only once it is whole, and finished files are not fetched twice."""
    target = Path(settings.path)
    if settings.download == "aclsum":  # its authors ship it in their Python package
        with atomically(target) as draft:
            shutil.copytree(str(files("aclsum") / "dataset"), draft)
        return
    publisher, names = SOURCES[str(settings.download)]
    parts = target.with_name(f".{target.name}.parts")
    for name in names:
        url = f"{(settings.mirror or publisher).rstrip('/')}/{name}"
        try:
            pooch.retrieve(url, known_hash=None, fname=name, path=parts, progressbar=True)
        except OSError as error:
            raise ExtsumError(f"cannot download {url} ({error}); fetch it and unpack it in {target}") from None
    with atomically(target) as draft:
        draft.mkdir()
        for name in names:
            _unpack(parts / name, draft)
        for inner in draft.glob("*/document_parses.tar.gz"):
            _unpack(inner, inner.parent)
            inner.unlink()
    shutil.rmtree(parts)


def _unpack(file: Path, folder: Path) -> None:
    try:
        if file.suffix == ".parquet":
            shutil.copy(file, folder)
        elif file.suffix == ".zip":
            shutil.unpack_archive(file, folder)
        else:
            shutil.unpack_archive(file, folder, filter="data")
    except (shutil.ReadError, zipfile.BadZipFile, tarfile.TarError, EOFError) as error:
        file.unlink()
        raise ExtsumError(f"the download {file.name} is damaged ({error}); run again to fetch it anew") from None
