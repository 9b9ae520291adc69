"""Checks that need the real pretrained models."""

from importlib.resources import files

import pytest
import torch
from conftest import ROOT, prepared

from extsum.bottleneck.nsp import NextSentenceModel
from extsum.corpora.store import Example
from extsum.document import Document
from extsum.graphsum.pretraining import BagStore, pretrain
from extsum.graphsum.training import GraphSumJob
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.params import Params
from extsum.pipeline.workspace import profile_params
from extsum.training.loop import fit
from extsum.training.settings import Compute
from extsum.training.task import Shards

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("precision", ["float32", "auto"])
def test_bert_knows_which_sentence_follows(precision):
    first = "We train the parser on the Penn Treebank."
    seconds = [
        "It reaches 94% accuracy on the test section.",
        "The Roman army crossed the river in winter and burned the town.",
    ]
    pairs = [(first, second) for second in seconds]
    follows, unrelated = NextSentenceModel("google-bert/bert-base-uncased", precision).log_probabilities(pairs)
    assert follows > -0.01 > -1 > unrelated


def test_bert_base_learns_at_the_published_sizes(tmp_path, params):
    limits = {"train": 8, "validation": 1, "test": 1}
    corpus = prepared(files("aclsum") / "dataset", tmp_path / "corpus", reader="aclsum", limits=limits)
    topics, compute = params.topics.override({"min_documents": 2, "schedule": {"epochs": 2}}), Compute()
    pretrain("ntm", BagStore.build(corpus, topics, tmp_path), topics, compute, tmp_path)[0].save(tmp_path / "ntm")
    published = Params.parse(profile_params(read_yaml(ROOT / "profiles/paper.yaml"))).graphsum_settings()["graphsum"]
    settings = published.override({"encoder_warmup_steps": 0, "dropout": 0.0, "schedule": {"epochs": 4}})
    paths = {"corpus": str(corpus.folder), "vectors": None, "topics": str(tmp_path / "ntm")}
    torch.manual_seed(0)
    task = GraphSumJob(name="bert", schedule=settings.schedule, seed=0, settings=settings, words=140, **paths).task()

    # The opening of a real paper: more than one window, and few enough tokens for a CPU.
    whole = next(corpus.examples("train"))
    opening = Document("opening", whole.document.sentences[:25])
    task.examples = Shards.of([Example(opening, [], [at for at in whole.oracle if at < 25])])
    task.validate = lambda part, parts: []
    weight = task.network.encoder.transformer.encoder.layer[0].output.dense.weight
    before = weight.detach().clone()
    done = fit(task, settings.schedule, compute, 0, tmp_path / "run")
    assert task.network.classifier.in_features == 768 + 512
    assert not torch.equal(weight.cpu(), before)
    assert min(row["classifier"] for row in done.curve[1:]) < done.curve[0]["classifier"]
