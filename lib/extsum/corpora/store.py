"""A prepared corpus: Parquet shards and `corpus.json`. Readers hold one shard at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from safetensors.numpy import load_file, save_file

from extsum.corpora.settings import Split
from extsum.document import Document, Sentence
from extsum.errors import ExtsumError
from extsum.storage import read_manifest

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "title": pa.string(),
        "headings": pa.list_(pa.string()),
        "sentences": pa.list_(pa.string()),
        "sections": pa.list_(pa.int32()),
        "reference": pa.list_(pa.string()),
        "oracle": pa.list_(pa.int32()),
        "marks": pa.map_(pa.string(), pa.list_(pa.int32())),
    }
)


@dataclass(frozen=True)
class Example:
    """A document, beside what only training and scoring may see."""

    document: Document
    reference: list[str]
    oracle: list[int]
    marks: dict[str, list[int]] = field(default_factory=dict)  # aspect -> sentences that people marked


def write_shard(path: Path, examples: Sequence[Example]) -> None:
    rows = [
        {
            "id": example.document.id,
            "title": example.document.title,
            "headings": example.document.headings,
            "sentences": example.document.texts,
            "sections": [sentence.section for sentence in example.document.sentences],
            "reference": example.reference,
            "oracle": example.oracle,
            "marks": example.marks,
        }
        for example in examples
    ]
    pq.write_table(pa.Table.from_pylist(rows, SCHEMA), path, compression="zstd")


def write_vectors(path: Path, vectors: Sequence[np.ndarray]) -> None:
    """Store the sentence vectors of one shard, document after document."""
    save_file({"vectors": np.concatenate(vectors).astype(np.float16)}, path)


class Corpus:
    """Opens a prepared corpus. Given the embed stage's folder, its documents carry their vectors."""

    def __init__(self, folder: Path, vectors: Path | None = None) -> None:
        self.folder, self.vectors = folder, vectors
        self.manifest = read_manifest(folder / "corpus.json", "prepared corpus")
        self.embedding = read_manifest(vectors / "vectors.json", "vector store") if vectors else {}
        if vectors and self.embedding["corpus"] != self.manifest["digest"]:
            raise ExtsumError(f"{vectors} was made from other documents than {folder}: run the embed stage")

    @property
    def identity(self) -> list[Any]:
        """Changes whenever the documents or their vectors do."""
        return [self.manifest["digest"], self.embedding.get("key")]

    @property
    def has_references(self) -> bool:
        return self.manifest["has_references"]

    @property
    def trainable(self) -> bool:
        return self.has_references and self.size("train") > 1 and self.size("validation") > 0

    def size(self, split: Split) -> int:
        return sum(self.manifest["shards"][split].values())

    def shards(self, split: Split) -> dict[str, int]:
        """The name and the number of documents of each shard."""
        return self.manifest["shards"][split]

    def read_shard(self, name: str) -> list[Example]:
        examples = []
        for row in pq.ParquetFile(self.folder / f"{name}.parquet").read(use_threads=False).to_pylist():
            sentences = tuple(map(Sentence, row["sentences"], row["sections"]))
            document = Document(row["id"], sentences, row["title"], tuple(row["headings"]))
            examples.append(Example(document, row["reference"], row["oracle"], dict(row["marks"])))
        if self.vectors and name in self.embedding["shards"]:
            vectors = load_file(self.vectors / f"{name}.safetensors")["vectors"]
            ends = np.cumsum([len(example.document) for example in examples])
            for example, own in zip(examples, np.split(vectors, ends[:-1]), strict=True):
                example.document.vectors[self.embedding["encoder"]["model"]] = own
        return examples

    def ids(self, split: Split) -> list[str]:
        columns = (pq.ParquetFile(self.folder / f"{name}.parquet").read(["id"])["id"] for name in self.shards(split))
        return [document_id for column in columns for document_id in column.to_pylist()]

    def examples(self, split: Split) -> Iterator[Example]:
        for name in self.shards(split):
            yield from self.read_shard(name)

    def documents(self, split: Split) -> Iterator[Document]:
        return (example.document for example in self.examples(split))
