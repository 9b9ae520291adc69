"""Settings of one corpus, and of preparing corpora."""

from typing import Literal

from pydantic import PositiveInt

from extsum.readers.jsonl import Fields
from extsum.settings import Fraction, Settings

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")


class CorpusSettings(Settings):
    path: str
    words: PositiveInt
    reader: Literal["jsonl", "aclsum", "cnndm", "cohan", "cord19", "nyt"] = "jsonl"
    download: Literal["aclsum", "cnndm", "arxiv", "pubmed", "cord19"] | None = None
    mirror: str | None = None  # a base URL to download from, in place of the publisher's
    fields: Fields = Fields()
    train_files: list[str] = []  # patterns of further training files in `path`, such as extra-*.jsonl.gz
    limits: dict[Split, PositiveInt] = {}  # keep only the first so many documents of a split
    quote: bool = False  # whether reports may show its text
    source: str = ""  # the credit that reports print
    published_as: Literal["cnndm", "nyt", "arxiv", "pubmed", "cord19"] | None = None


class PrepareSettings(Settings):
    shard_size: PositiveInt
    split_seed: int
    validation_share: Fraction
    test_share: Fraction
