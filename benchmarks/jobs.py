"""Each job and its peer, as two functions of one input."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

import extsum
from benchmarks import peers
from benchmarks.inputs import plain_text
from extsum.bottleneck.settings import BottleneckSettings
from extsum.corpora.store import Example
from extsum.document import Budget, Document
from extsum.encoders import hub, trainable
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.evaluation.oracle import greedy_oracle
from extsum.evaluation.rouge import _stem, rouge
from extsum.graphsum.bags import Vocabulary
from extsum.graphsum.encoders import FrozenVectors, PackedTransformer, pack
from extsum.graphsum.network import GraphSumNetwork
from extsum.graphsum.topics import TopicModel
from extsum.methods import load_method
from extsum.pipeline.params import read_params

_BATCH = 8


@dataclass(frozen=True)
class Contest:
    ours: Callable[[Any], object]
    peer: Callable[[Any], object]
    inputs: Callable[[list[Example]], list[Any]]


def _fresh(document: Document) -> Document:
    """Without the vectors that another job left on it."""
    return replace(document, vectors={})


def summarizing(method: str) -> Contest:
    return Contest(
        lambda text: extsum.summarize(extsum.read_text(text), method),
        peers.sumy_lexrank(),
        lambda examples: [plain_text(one.document) for one in examples],
    )


def oracle() -> Contest:
    def inputs(examples: list[Example]) -> list[Any]:
        _stem.cache_clear()  # or an earlier job would have stemmed these words
        pairs = [(one.document.texts, one.reference) for one in examples]
        return [*pairs[:-1], (pairs[-1][0][:5], pairs[-1][1])]  # a brief warm-up, since the peer is so slow

    return Contest(lambda pair: greedy_oracle(*pair), lambda pair: peers.oracle_loop(*pair), inputs)


def scoring() -> Contest:
    def inputs(examples: list[Example]) -> list[Any]:
        _stem.cache_clear()
        return [
            (extsum.summarize(one.document, words=len(" ".join(one.reference).split())).sentences, one.reference)
            for one in examples
        ]

    return Contest(lambda pair: rouge(*pair), lambda pair: peers.rouge_score(*pair), inputs)


def vectors() -> Contest:
    from sentence_transformers import SentenceTransformer

    def inputs(examples: list[Example]) -> list[Any]:
        return [*(one.document.texts for one in examples[:-1]), examples[-1].document.texts[:32]]

    settings = EncoderSettings()
    return Contest(
        SentenceEncoder(settings, "cpu").encode, SentenceTransformer(settings.model, device="cpu").encode, inputs
    )


def graph_step(examples: list[Example]) -> Contest:
    """Forward, backward and Adam, on a batch of eight with stored vectors, at the default profile's sizes."""
    params = read_params(Path("params.yaml"))
    vocabulary = Vocabulary.fit((one.document for one in examples), params.topics.vocabulary, 2, 1)
    shape = {"kind": "ntm", "topics": params.topics.count, "hidden": params.topics.hidden, "dropout": 0.2}
    encoder = FrozenVectors(SentenceEncoder(EncoderSettings(model="random")), 384)
    network = GraphSumNetwork(params.train.defaults, encoder, TopicModel.new(shape, vocabulary)).train()
    optimizer = torch.optim.Adam(network.parameters(), fused=True)

    def step(batch: list[Document], backend: str) -> None:
        output = network(batch, backend)
        logits = output.logits[output.mask]
        loss = binary_cross_entropy_with_logits(logits, torch.zeros_like(logits), reduction="sum")
        (loss + output.topics.reconstruction.sum() + output.topics.divergence.sum()).backward()
        optimizer.step()
        optimizer.zero_grad()

    def inputs(examples: list[Example]) -> list[Any]:
        documents = [
            replace(one.document, vectors={"random": torch.randn(len(one.document), 384).half().numpy() / 20})
            for one in examples
        ]
        vocabulary.count_documents(documents)  # once for both sides, as in every epoch but the first
        return 3 * [documents[at : at + _BATCH] for at in range(0, len(documents) - _BATCH + 1, _BATCH)]

    return Contest(lambda batch: step(batch, "dense"), lambda batch: step(batch, "dgl"), inputs)


def beam() -> Contest:
    """Ten sentences, from stored vectors. The peer has the paper's 50 candidates, and no window."""
    keywords, ours = load_method("ib-keywords"), load_method("ib-beam")
    score = peers.all_pairs(BottleneckSettings().nsp_model)

    def inputs(examples: list[Example]) -> list[Any]:
        whole, warm_up = (_fresh(one.document) for one in examples[:2])
        documents = [whole, replace(warm_up, sentences=warm_up.sentences[:4])]
        for document in documents:
            keywords.read(document)
        return documents

    return Contest(
        lambda document: ours.read(document)(Budget(10, "sentences")),
        lambda document: score(document, keywords.read(document)(Budget(50, "sentences")).indices),
        inputs,
    )


def fine_tuning(name: str = "google-bert/bert-base-uncased", device: str = "cuda") -> Contest:
    """Forward and backward over the same windows of one document, so the ratio is that of tokens a second."""
    ours = PackedTransformer(*trainable.pretrained(name), finetune=True).to(device).train()
    plain, tokenizer = trainable.pretrained(name, attn_implementation="eager")
    plain, limit = plain.to(device).train(), hub.max_tokens(plain, tokenizer)

    def fast(document: Document) -> float:
        with torch.autocast(device, torch.bfloat16):
            loss = ours([document]).square().mean()
        loss.backward()
        return loss.item()  # waits for the GPU

    def slow(document: Document) -> float:
        pieces, _ = hub.pieces(tokenizer, document.texts, limit)
        rows = [[token for at in window for token in pieces[at]] for window in pack(list(map(len, pieces)), limit)]
        ids, mask = (part[:-1] for part in hub.pad([*rows, [0] * limit], tokenizer.pad_token_id, plain.device))
        loss = plain(input_ids=ids, attention_mask=mask.long()).last_hidden_state[:, 0].square().mean()
        loss.backward()
        return loss.item()

    return Contest(fast, slow, lambda examples: [one.document for one in examples])
