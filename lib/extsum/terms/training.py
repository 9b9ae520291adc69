"""Train `termgraph` on one corpus or on several."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from extsum.corpora.store import Corpus, Example
from extsum.devices import device_of, weights_of
from extsum.document import Budget, Document, Sentence
from extsum.errors import ExtsumError
from extsum.evaluation.rouge import rouge_n
from extsum.settings import Settings
from extsum.terms.features import build_graph
from extsum.terms.index import TermIndex
from extsum.terms.model import TermGraph
from extsum.terms.network import ASPECTS, Network
from extsum.terms.settings import SelectionSettings, TermGraphSettings
from extsum.terms.tensors import Tensors
from extsum.terms.vocabulary import Stems
from extsum.training.job import Job
from extsum.training.task import Group, Shards, Task

_SENTENCE_LOSS_WEIGHT = 2.0
_VOCABULARY_DOCUMENTS = 1000  # of each corpus, so that a large one does not decide every word's rarity
_VALIDATION_DOCUMENTS = 200
_ANY = Document("any", (Sentence("One pass over any text creates the weights."),))
_SIZES = ("width", "gates", "embedding", "embedded_stems", "bigram_buckets", "rounds")


class Source(Settings):
    folder: str
    words: PositiveInt
    repeats: PositiveInt = 1  # times that an epoch passes over it
    documents: PositiveInt | None = None  # use only its first so many training documents

    def shards(self) -> Iterator[tuple[Corpus, str, int]]:
        corpus, left = Corpus(Path(self.folder)), self.documents or float("inf")
        for name, size in corpus.shards("train").items():
            if left > 0:
                yield corpus, name, int(min(size, left))
                left -= size

    @property
    def has_marks(self) -> bool:
        return bool(next(Corpus(Path(self.folder)).examples("train")).marks)

    def training_documents(self) -> Iterator[Document]:
        return islice(Corpus(Path(self.folder)).documents("train"), self.documents)


class TermTask(Task):
    def __init__(self, start: TermGraph, sources: list[Source]) -> None:
        """`start` may have no weights yet."""
        super().__init__()
        self.start, self.settings, self.sources = start, start.settings, sources
        self.weights = nn.ParameterDict()
        Network(self.settings, Tensors(self.weights, torch.device("cpu")))(build_graph(TermIndex(_ANY), start.stems))
        self.weights.update(
            {name: nn.Parameter(torch.tensor(own)) for name, own in start.weights.items() if name in self.weights}
        )
        shards = [shard for source in sources for shard in [*source.shards()] * source.repeats]

        def load(number: int) -> list[Example]:
            corpus, name, size = shards[number]
            return corpus.read_shard(name)[:size]

        self.examples = Shards([size for _, _, size in shards], load)

    @property
    def model(self) -> TermGraph:
        return replace(self.start, weights=weights_of(self.weights))

    def groups(self, learning_rate: float) -> list[Group]:
        matrices, rest = Group([], 2 * learning_rate, muon=True), Group([], learning_rate)
        for name, weight in self.weights.items():
            is_hidden = not name.endswith(("_table", "_bias", "_logits")) and "gate" not in name
            (matrices if self.settings.muon and is_hidden else rest).parameters.append(weight)
        return [matrices, rest]

    def forward(self, batch: list[Example]) -> dict[str, Tensor]:
        terms, sentences = torch.stack([self._losses(example) for example in batch]).sum(0)
        loss = terms * self.settings.term_nodes + _SENTENCE_LOSS_WEIGHT * sentences
        return {"loss": loss, "terms": terms, "sentences": sentences}

    def _losses(self, example: Example) -> Tensor:
        settings, index = self.settings, TermIndex(example.document)
        # Plain text has neither, so they mostly go together.
        both, *each = (torch.rand(3) >= torch.tensor([1, 0.25, 0.25]) * settings.structure_dropout).tolist()
        title, headings = (settings.structure and both and kept for kept in each)
        graph = build_graph(index, self.start.stems, title, headings)
        graph = graph._replace(ranks=self._forget(graph.ranks), sentence_ranks=self._forget(graph.sentence_ranks))
        output = Network(settings, Tensors(self.weights, device_of(self)))(graph)
        reference = " ".join(example.reference)

        sentences, terms = output.sentences.float(), torch.zeros((), device=device_of(self))
        available = index.unigram_counts, index.bigram_counts
        logits = output.at_length(len(reference.split()))
        for own, wanted, most in zip(logits, index.counts_in(reference), available, strict=True):
            counts = np.arange(own.shape[1])
            # Only counts that the document can supply matter to the decoder.
            labels, usable = (torch.from_numpy(n[:, None] > counts).to(terms) for n in (wanted, most))
            terms = terms + cross_entropy(own.float(), labels, usable, reduction="sum")

        labels, known = torch.zeros_like(sentences), torch.zeros_like(sentences)
        chosen = [example.oracle, *(example.marks.get(aspect) if settings.marks else None for aspect in ASPECTS)]
        for column, indices in enumerate(chosen):
            if indices is not None:
                labels[indices, column], known[:, column] = 1, 1
        return torch.stack([terms, cross_entropy(sentences, labels, known, reduction="sum")])

    def _forget(self, ranks: np.ndarray) -> np.ndarray:
        """Treat some stems as unknown, so that no one word is relied on."""
        return ranks * (torch.rand(ranks.shape) >= self.settings.word_dropout).numpy()

    def validate(self, part: int, parts: int) -> list[float]:
        """ROUGE-2, at each corpus's own budget."""
        model = self.model
        return [
            rouge_n(model.read(example.document)(Budget(source.words)).sentences, example.reference)["rouge2"]
            for source in self.sources
            for example in islice(
                Corpus(Path(source.folder)).examples("validation"), part, _VALIDATION_DOCUMENTS, parts
            )
        ]


class TermJob(Job[TermTask]):
    settings: TermGraphSettings
    sources: list[Source]
    start: str | None = None  # the folder of a model to fine-tune

    def inputs(self) -> list[object]:
        return [*(Corpus(Path(source.folder)).identity for source in self.sources), self.start and Path(self.start)]

    def task(self) -> TermTask:
        start = TermGraph.load(Path(self.start)) if self.start else None
        # An aspect that nothing taught would only add noise to the decoder.
        taught = (start is not None and start.settings.marks) or any(source.has_marks for source in self.sources)
        settings = self.settings.override({"marks": self.settings.marks and taught})
        if start:
            if changed := [name for name in _SIZES if getattr(settings, name) != getattr(start.settings, name)]:
                raise ExtsumError(
                    f"to fine-tune {self.start}, {changed[0]} must stay {getattr(start.settings, changed[0])}"
                )
            return TermTask(replace(start, settings=settings, selection=SelectionSettings()), self.sources)
        documents = (
            one for source in self.sources for one in islice(source.training_documents(), _VOCABULARY_DOCUMENTS)
        )
        return TermTask(
            TermGraph(settings, {}, Stems.fit(documents, settings.known_stems), SelectionSettings()), self.sources
        )
