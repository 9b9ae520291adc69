"""Fit the topic models on a corpus's training documents."""

from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from scipy import sparse
from torch import Tensor

from extsum.corpora.store import Corpus
from extsum.devices import device_of
from extsum.fingerprint import code_of, fingerprint
from extsum.graphsum.bags import Vocabulary, passages
from extsum.graphsum.lda import Lda
from extsum.graphsum.settings import TopicSettings
from extsum.graphsum.topics import TopicModel
from extsum.progress import progress
from extsum.storage import atomically, read_json, write_json
from extsum.training.job import Job
from extsum.training.settings import Compute
from extsum.training.task import SHARDS_A_POOL, Shards, Task

MIN_BAG_WORDS = 10  # fewer say nothing about a topic


class BagStore:
    """The training bags, counted once: each document, and each of its passages."""

    def __init__(self, folder: Path) -> None:
        index = read_json(folder / "bags.json")
        self.folder, self.sizes, self.vocabulary = folder, index["sizes"], Vocabulary(index["words"])
        self.shard = lru_cache(SHARDS_A_POOL)(self._read)

    @classmethod
    def build(cls, corpus: Corpus, settings: TopicSettings, cache: Path) -> "BagStore":
        limits = settings.vocabulary, settings.min_documents, settings.max_document_share
        key = fingerprint(corpus.identity, limits, settings.passage_sentences, code_of(__name__))
        if not (folder := cache / f"bags-{key}").exists():
            vocabulary, sizes = Vocabulary.fit(corpus.documents("train"), *limits), []
            with atomically(folder) as draft:
                draft.mkdir()
                for number, name in enumerate(progress(corpus.shards("train"), "bags of words")):
                    documents = [example.document for example in corpus.read_shard(name)]
                    counts = vocabulary.count([document.texts for document in documents])
                    if size := settings.passage_sentences:
                        parts = vocabulary.count([part for one in documents for part in passages(one, size)])
                        counts = sparse.vstack([counts, parts[parts.sum(axis=1) >= MIN_BAG_WORDS]], format="csr")
                    arrays = {"data": counts.data, "indices": counts.indices, "indptr": counts.indptr}
                    save_file(arrays, draft / f"{number}.safetensors")
                    sizes.append(counts.shape[0])
                write_json(draft / "bags.json", {"sizes": sizes, "words": vocabulary.words})
        return cls(folder)

    def _read(self, number: int) -> sparse.csr_array:
        arrays = load_file(self.folder / f"{number}.safetensors")
        shape = self.sizes[number], len(self.vocabulary)
        return sparse.csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=shape)

    def rows(self, number: int) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each bag of a shard as its word ids and their counts."""
        counts = self.shard(number)
        edges = counts.indptr[1:-1]
        return list(zip(np.split(counts.indices, edges), np.split(counts.data, edges), strict=True))

    def sample(self, bags: int) -> sparse.csr_array:
        """At most so many bags, from shards spread over the corpus, for what must fit in memory."""
        stride = max(sum(self.sizes) // bags, 1)
        return sparse.vstack([self.shard(at) for at in range(0, len(self.sizes), stride)], format="csr")[:bags]


class TopicTask(Task):
    def __init__(self, model: TopicModel, bags: BagStore) -> None:
        super().__init__()
        self.model, self.network = model, model.network
        self.examples = Shards(bags.sizes, lru_cache(SHARDS_A_POOL)(bags.rows))

    def forward(self, batch: list[Any]) -> dict[str, Tensor]:
        counts = np.zeros((len(batch), len(self.model.vocabulary)), np.float32)
        for row, (words, amounts) in zip(counts, batch, strict=True):
            row[words] = amounts
        inferred = self.network(torch.from_numpy(counts).to(device_of(self)))
        reconstruction, divergence = inferred.reconstruction.sum(), inferred.divergence.sum()
        return {
            "loss": reconstruction + divergence,
            "reconstruction": reconstruction,
            "divergence": divergence,
        }


class TopicJob(Job[TopicTask]):
    bags: str
    shape: dict[str, Any]

    def inputs(self) -> list[object]:
        return []  # the name of `bags` is already a fingerprint

    def task(self) -> TopicTask:
        bags = BagStore(Path(self.bags))
        model = TopicModel.new(self.shape, bags.vocabulary)
        if self.shape["kind"] == "ntm":  # start from the words' frequencies, so that no topic need learn them
            uses = torch.from_numpy(bags.shard(0).sum(axis=0)) + 1
            model.network.get_parameter("background").data = (uses / uses.sum()).log()
        return TopicTask(model, bags)


def pretrain(
    kind: Literal["ntm", "ntm-as-printed"],
    bags: BagStore,
    settings: TopicSettings,
    compute: Compute,
    cache: Path,
) -> tuple[TopicModel, list[dict[str, float]]]:
    """Train a neural topic model alone. Returns it with its training curve."""
    shape = {"kind": kind, "topics": settings.count, "hidden": settings.hidden, "dropout": settings.dropout}
    job = TopicJob(
        name=kind,
        schedule=settings.schedule,
        seed=settings.seed,
        compute=compute,
        bags=str(bags.folder),
        shape=shape,
    )
    task, done = job.run(cache)
    return task.cpu().model, done.curve


def fit_lda(bags: BagStore, settings: TopicSettings, cache: Path) -> TopicModel:
    options = settings.count, settings.lda_iterations, settings.sample_bags, settings.seed
    if not (folder := cache / f"lda-{fingerprint(bags.folder.name, options)}").exists():
        network = Lda(len(bags.vocabulary), settings.count)
        network.fit(bags.sample(settings.sample_bags), settings.lda_iterations, settings.seed)
        TopicModel({"kind": "lda", "topics": settings.count}, bags.vocabulary, network).save(folder)
    return TopicModel.load(folder)
