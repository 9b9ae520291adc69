"""Joint training of the classifier and the topic model (Section 3.4)."""

from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from extsum.corpora.store import Corpus, Example
from extsum.devices import device_of
from extsum.document import Budget
from extsum.encoders import trainable
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.evaluation.rouge import rouge_n
from extsum.graphsum.encoders import BiGru, Encoder, FrozenVectors, PackedTransformer
from extsum.graphsum.messages import choose_backend
from extsum.graphsum.model import GraphSum
from extsum.graphsum.network import GraphSumNetwork
from extsum.graphsum.settings import GraphSumSettings
from extsum.graphsum.topics import TopicModel
from extsum.training.job import Job
from extsum.training.task import SHARDS_A_POOL, Group, Shards, Task


class GraphSumTask(Task):
    def __init__(self, network: GraphSumNetwork, corpus: Corpus, budget: Budget) -> None:
        super().__init__()
        self.network, self.corpus, self.budget = network, corpus, budget
        self.read_shard, self.read_validation = (lru_cache(SHARDS_A_POOL)(corpus.read_shard) for _ in range(2))
        names, sizes = zip(*corpus.shards("train").items(), strict=True)
        self.examples = Shards(sizes, lambda at: self.read_shard(names[at]), lambda example: len(example.document))

    @property
    def backend(self) -> str:
        return choose_backend(self.network.settings.backend, device_of(self))

    def forward(self, batch: list[Example]) -> dict[str, Tensor]:
        """Eq. 11. For each document, the cross-entropy is summed over sentences and the NTM's loss over words."""
        output = self.network([example.document for example in batch], self.backend)
        labels = torch.zeros(output.mask.shape, device=output.mask.device)
        for row, example in zip(labels, batch, strict=True):
            row[example.oracle] = 1
        logits = output.logits[output.mask].float()
        classifier = binary_cross_entropy_with_logits(logits, labels[output.mask], reduction="sum")
        if not output.topics:
            return {"loss": classifier, "classifier": classifier}
        topics = (output.topics.reconstruction + output.topics.divergence).sum()
        loss = classifier + self.network.settings.topic_loss_weight * topics
        return {"loss": loss, "classifier": classifier, "topics": topics}

    def groups(self, learning_rate: float) -> list[Group]:
        settings = self.network.settings
        encoder, topics = (
            Group([], settings.encoder_learning_rate, settings.encoder_warmup_steps),
            Group([], settings.topic_learning_rate),
        )
        rest = Group([], learning_rate)
        for name, parameter in self.network.named_parameters():
            group = (
                encoder if name.startswith("encoder.transformer.") else topics if name.startswith("topics.") else rest
            )
            if parameter.requires_grad:
                group.parameters.append(parameter)
        return [encoder, topics, rest]

    def validate(self, part: int, parts: int) -> list[float]:
        """ROUGE-2 at the corpus's budget."""
        shards = map(self.read_validation, self.corpus.shards("validation"))
        examples = islice(chain.from_iterable(shards), part, None, parts)
        model, scores = GraphSum(self.network), []
        schedule = self.network.settings.schedule
        while batch := list(islice(examples, max(schedule.batch_size // schedule.accumulation // parts, 1))):
            output = self.network([example.document for example in batch])
            for example, logits in zip(batch, output.logits.tolist(), strict=True):
                summary = model.selector(example.document, logits[: len(example.document)])(self.budget)
                scores.append(rouge_n(summary.sentences, example.reference)["rouge2"])
        return scores


class GraphSumJob(Job[GraphSumTask]):
    settings: GraphSumSettings
    corpus: str
    vectors: str | None  # the embed stage's folder, if the encoder reads it
    topics: str | None  # the folder of the pretrained topic model
    words: int

    def _corpus(self) -> Corpus:
        return Corpus(Path(self.corpus), Path(self.vectors) if self.vectors else None)

    def inputs(self) -> list[object]:
        return [self._corpus().identity, Path(self.topics) if self.topics else None]

    def task(self) -> GraphSumTask:
        corpus = self._corpus()
        topics = TopicModel.load(Path(self.topics)) if self.topics else None
        network = GraphSumNetwork(self.settings, self._encoder(corpus), topics)
        return GraphSumTask(network, corpus, Budget(self.words))

    def _encoder(self, corpus: Corpus) -> Encoder:
        settings = self.settings
        if settings.encoder == "gru":
            vocabulary = BiGru.commonest_words(corpus.documents("train"), settings.gru_vocabulary)
            return BiGru(vocabulary, settings.gru_embedding, settings.gru_width)
        if settings.encoder == "transformer":
            transformer, tokenizer = trainable.pretrained(settings.transformer)
            if settings.gradient_checkpointing:
                transformer.activation_checkpointing_enable({"use_reentrant": False})
            return PackedTransformer(transformer, tokenizer, settings.finetune)
        if not {*corpus.shards("train"), *corpus.shards("validation")} <= set(corpus.embedding["shards"]):
            raise ExtsumError("encoder 'vectors' needs train and validation in embed.splits")
        encoder = SentenceEncoder(EncoderSettings.parse(corpus.embedding["encoder"]), self.compute.device)
        return FrozenVectors(encoder, corpus.embedding["width"])
