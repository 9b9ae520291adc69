"""Train the category classifier on arXiv's metadata."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor

from extsum.bottleneck.classifier import CategoryClassifier
from extsum.bottleneck.settings import CategorySettings
from extsum.corpora.files import parquet_rows, visible_files
from extsum.encoders import trainable
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.fingerprint import code_of, fingerprint
from extsum.progress import progress
from extsum.readers.jsonl import Row, read_rows
from extsum.storage import atomically
from extsum.training.job import Job
from extsum.training.task import Group, Shards, Task

_BATCH = 500


@dataclass(frozen=True)
class LabelledPapers:
    """A seeded sample of papers, in three parts. Cross-listed papers have several labels."""

    categories: list[str]
    texts: list[str]
    labels: np.ndarray  # (papers, categories), boolean
    train: range
    validation: range
    test: range


def labelled_files(path: Path) -> list[Path]:
    files = [path] if path.is_file() else visible_files(path, "*")
    return [file for file in files if file.name.endswith((".json", ".jsonl", ".gz", ".parquet"))]


def read_papers(settings: CategorySettings) -> LabelledPapers:
    """Stream the files once, counting every listing and keeping a sample of bounded size."""
    listings: Counter[str] = Counter()
    random = np.random.default_rng(settings.seed)

    def papers() -> Iterator[tuple[float, str, list[str]]]:
        for file in labelled_files(Path(settings.path)):
            columns = ["title", "abstract", "categories"]
            is_parquet = file.suffix == ".parquet"
            for row in (Row(one, str(file)) for one in parquet_rows(file, columns)) if is_parquet else read_rows(file):
                title, abstract, listed = (row.string(column).split() for column in columns)
                listings.update(listed)
                yield random.random(), f"{' '.join(title)}. {' '.join(abstract)}", listed

    sample = heapq.nsmallest(settings.papers, papers())
    categories = sorted(name for name, _ in listings.most_common(settings.count))
    kept = [(text, listed) for _, text, listed in sample if set(listed) & set(categories)]
    held = int(len(kept) * settings.held_out)
    if not held:
        raise ExtsumError(f"{settings.path} has {len(kept)} labelled papers, too few to hold any out")
    labels = np.array([[name in listed for name in categories] for _, listed in kept])
    parts = range(2 * held, len(kept)), range(held, 2 * held), range(held)
    return LabelledPapers(categories, [text for text, _ in kept], labels, *parts)


def hits(scores: np.ndarray, labels: np.ndarray, top: int) -> np.ndarray:
    """For each paper: is any of its categories among the `top` predicted?"""
    return np.take_along_axis(labels, np.argsort(-scores, axis=1)[:, :top], axis=1).sum(1) > 0


def tfidf_scores(papers: LabelledPapers) -> np.ndarray:
    """The peer: one linear SVM a category over TF-IDF, scored on the test part."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english")
    train = vectorizer.fit_transform(papers.texts[at] for at in papers.train)
    test = vectorizer.transform(papers.texts[at] for at in papers.test)
    columns = [
        LinearSVC(C=0.5, random_state=0).fit(train, column).decision_function(test)
        if 0 < column.sum() < len(column)
        else np.full(len(papers.test), np.inf if column.all() else -np.inf)
        for column in papers.labels[papers.train].T
    ]
    return np.stack(columns, 1)


class CategoryTask(Task):
    def __init__(
        self, classifier: CategoryClassifier, papers: LabelledPapers, inputs: np.ndarray | None, warmup: int
    ) -> None:
        super().__init__()
        self.classifier, self.papers, self.vectors, self.warmup = classifier, papers, inputs, warmup
        self.examples = Shards.of(papers.train, None if classifier.frozen else lambda at: len(papers.texts[at]))

    def _logits(self, batch: Sequence[int]) -> Tensor:
        inputs = [self.papers.texts[at] for at in batch] if self.vectors is None else self.vectors[list(batch)]
        return self.classifier(inputs).float()

    def forward(self, batch: list[Any]) -> dict[str, Tensor]:
        logits = self._logits(batch)
        labels = torch.from_numpy(self.papers.labels[batch]).to(logits)
        return {
            "loss": torch.nn.functional.cross_entropy(logits, labels / labels.sum(1, keepdim=True), reduction="sum")
        }

    def groups(self, learning_rate: float) -> list[Group]:
        return [Group(list(self.parameters()), learning_rate, self.warmup)]

    @torch.no_grad()
    def scores(self, part: range) -> np.ndarray:
        batches = (part[start : start + _BATCH] for start in range(0, len(part), _BATCH))
        return np.concatenate([self._logits(batch).cpu().numpy() for batch in batches])

    def validate(self, part: int, parts: int) -> list[float]:
        own = self.papers.validation[part::parts]
        return (100.0 * hits(self.scores(own), self.papers.labels[own], 1)).tolist() if own else []


class CategoryJob(Job[CategoryTask]):
    settings: CategorySettings
    encoder: EncoderSettings
    cache: str

    def inputs(self) -> list[object]:
        return [*labelled_files(Path(self.settings.path))]

    def task(self) -> CategoryTask:
        settings, papers = self.settings, read_papers(self.settings)
        if settings.finetune:
            pair = trainable.pretrained(settings.finetune, hidden_dropout_prob=settings.dropout)
            classifier = CategoryClassifier(papers.categories, pair[0].config.hidden_size, pair)
            return CategoryTask(classifier, papers, None, settings.warmup_steps)
        encoder = SentenceEncoder(self.encoder, self.compute.device)
        starts = progress(range(0, len(papers.texts), _BATCH), "abstracts")
        vectors = np.concatenate([self._vectors(encoder, papers.texts[start : start + _BATCH]) for start in starts])
        classifier = CategoryClassifier(papers.categories, vectors.shape[1], encoder)
        return CategoryTask(classifier, papers, vectors, settings.warmup_steps)

    def _vectors(self, encoder: SentenceEncoder, texts: list[str]) -> np.ndarray:
        key = fingerprint(texts, self.encoder.model_dump(), code_of(SentenceEncoder.__module__))
        if not (path := Path(self.cache) / "abstracts" / f"{key}.safetensors").exists():
            with atomically(path) as draft:
                save_file({"vectors": encoder.encode(texts)}, draft)
        return load_file(path)["vectors"]
