import json
import math
from importlib.util import find_spec

import numpy as np
import pytest
import torch
from conftest import SUBJECTS, document_of
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation

from extsum.document import Budget
from extsum.encoders import trainable
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.graphsum.bags import Vocabulary
from extsum.graphsum.coherence import diversity, npmi
from extsum.graphsum.encoders import BiGru, FrozenVectors, PackedTransformer, pack
from extsum.graphsum.lda import Lda
from extsum.graphsum.messages import EDGES, choose_backend
from extsum.graphsum.model import GraphSum
from extsum.graphsum.network import GraphSumNetwork, topical_weights
from extsum.graphsum.ntm import gaussian_divergence
from extsum.graphsum.pretraining import BagStore, pretrain
from extsum.graphsum.topics import TopicModel
from extsum.training.settings import Compute

WORDS = [word for subject in SUBJECTS for word in subject]
needs_dgl = pytest.mark.skipif(not find_spec("dgl"), reason="DGL has no wheel for this platform")
VARIANTS = [
    {},
    {"encoder": "transformer"},
    {"encoder": "vectors"},
    {"topics": "none"},
    {"topics": "lda"},
    {"layers": 0},
    {"topics": "ntm-as-printed", "residual": False, "positions": False, "tanh": "inside"},
]


@pytest.fixture
def build(params, tiny_models):
    def build(**changes):
        torch.manual_seed(0)
        settings = params.train.defaults.override(
            {"encoder": "gru", "gru_width": 8, "gru_embedding": 4, "head_width": 3} | changes
        )
        encoders = {
            "gru": lambda: BiGru(WORDS, 4, 8),
            "transformer": lambda: PackedTransformer(*trainable.pretrained(tiny_models["bert"]), True),
            "vectors": lambda: FrozenVectors(SentenceEncoder(EncoderSettings(model=tiny_models["bert"]), "cpu"), 16),
        }
        shape = {"kind": settings.topics, "topics": 3, "hidden": 5, "dropout": 0.0}
        topics = None if settings.topics == "none" else TopicModel.new(shape, Vocabulary(WORDS))
        return GraphSumNetwork(settings, encoders[settings.encoder](), topics).eval()

    return build


@pytest.fixture
def documents(corpus):
    return [*list(corpus.documents("test"))[:3], document_of("parser")]


@pytest.mark.parametrize("backend", ["dense", pytest.param("dgl", marks=needs_dgl)])
def test_a_graph_worked_by_hand(backend):
    # One target and two sources. z = (ln 3, 0), so alpha = (3/4, 1/4).
    edges = EDGES[backend]([1], [2])
    sources, values = torch.tensor([[math.log(3) - 1], [-1]]), torch.tensor([2.0, -4]).view(2, 1, 1)
    assert edges(torch.ones(1, 1), sources, values, False).item() == pytest.approx(math.tanh(1.5 - 1))
    assert edges(torch.ones(1, 1), sources, values, True).item() == pytest.approx(math.tanh(1.5) + math.tanh(-1))
    # A negative z is scaled by the slope: (-5 ln 3, 0) gives alpha = (1/4, 3/4).
    sources = torch.tensor([[-5 * math.log(3)], [0]])
    assert edges(torch.zeros(1, 1), sources, values, False).item() == pytest.approx(math.tanh(0.5 - 3))


@needs_dgl
@pytest.mark.parametrize("changes", [{}, {"tanh": "inside"}, {"topics": "none"}, {"layers": 3}])
def test_dgl_and_dense_agree_in_values_and_gradients(build, documents, changes):
    network, results = build(**changes), []
    for backend in ("dgl", "dense"):
        network.zero_grad()
        output = network(documents, backend)
        output.logits[output.mask].square().sum().backward()
        gradients = {name: one.grad.clone() for name, one in network.named_parameters() if one.grad is not None}
        results.append({"logits": output.logits[output.mask], **gradients})
    assert any(name.startswith("sentence_layers.0.score") for name in results[0])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


def test_dgl_is_never_swapped_silently():
    assert choose_backend("auto", torch.device("cuda")) == "dense"
    with pytest.raises(ExtsumError, match="needs DGL"):
        choose_backend("dgl", torch.device("cuda"))


@pytest.mark.parametrize("changes", VARIANTS, ids=str)
def test_a_document_scores_the_same_alone_and_in_a_batch(build, documents, changes):
    network = build(**changes)
    for document, together in zip(documents, network(documents).logits, strict=True):
        torch.testing.assert_close(network([document]).logits[0], together[: len(document)])


@pytest.mark.parametrize("changes", VARIANTS, ids=str)
def test_a_stored_model_gives_the_same_scores(build, documents, changes, tmp_path):
    model = GraphSum(build(**changes))
    model.save(tmp_path / "model")
    loaded = GraphSum.load(tmp_path / "model", "cpu")
    torch.testing.assert_close(loaded.infer(documents[0]).logits, model.infer(documents[0]).logits)
    assert len(loaded.read(documents[0])(Budget(3, "sentences")).indices) == 3


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("changes", VARIANTS, ids=str)
def test_the_gpu_agrees_with_the_cpu(build, documents, changes):
    network = build(**changes)
    on_cpu = network(documents)
    on_gpu = network.cuda()(documents).logits.cpu()
    torch.testing.assert_close(on_gpu[on_cpu.mask], on_cpu.logits[on_cpu.mask], atol=1e-2, rtol=1e-2)


def test_a_bad_model_folder_is_refused(build, tmp_path):
    with pytest.raises(ExtsumError, match="not a graphsum model folder"):
        GraphSum.load(tmp_path)
    GraphSum(build()).save(tmp_path / "model")
    (tmp_path / "model/weights.safetensors").write_bytes(b"torn")
    with pytest.raises(ExtsumError, match="damaged"):
        GraphSum.load(tmp_path / "model")
    (tmp_path / "model/model.json").write_text(json.dumps({"kind": "graphsum model", "format": 99}))
    with pytest.raises(ExtsumError, match="format 99"):
        GraphSum.load(tmp_path / "model")


def test_without_the_residual_sentences_become_alike(build, documents):
    def spread(**changes):
        return build(positions=False, **changes)(documents[:1]).logits.std()

    assert spread(residual=False) < spread() / 100


def test_topical_weight(build, documents):
    attention = torch.tensor([[[1.0, 0.0], [0.5, 0.5]]])
    assert topical_weights(torch.tensor([[0.2, 0.8]]), attention)[0].tolist() == pytest.approx([0.6, 0.4])
    network = build()
    output = network(documents)
    weights = topical_weights(output.topics.theta, output.attention)
    torch.testing.assert_close((weights * output.mask).sum(1), torch.ones(len(documents)))
    output.logits[output.mask].sum().backward()
    assert network.topic_layers[-1].score.grad.abs().sum() > 0, "the attention that is shown must be trained"


def test_the_divergence_is_torchs():
    mean, log_variance = torch.tensor([[0.5, -1.0]]), torch.tensor([[0.3, -2.0]])
    normal = torch.distributions.Normal
    expected = torch.distributions.kl_divergence(normal(mean, (log_variance / 2).exp()), normal(0, 1)).sum(-1)
    torch.testing.assert_close(gaussian_divergence(mean, log_variance), expected)


def test_lda_infers_as_scikit_learn_does(corpus):
    counts = Vocabulary(WORDS).count([document.texts for document in corpus.documents("train")])
    lda = Lda(len(WORDS), 3)
    lda.fit(counts, 10, 0)
    expected = LatentDirichletAllocation(3, random_state=0).fit(counts).transform(counts)
    np.testing.assert_allclose(lda(torch.from_numpy(counts.toarray())).theta, expected, atol=2e-3)


def test_coherence_by_hand():
    counts = sparse.csr_array(np.array([[1, 2, 0, 1], [3, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]]))
    assert npmi([["a", "b"], ["a", "c"], ["a", "d"]], counts, "abcd") == pytest.approx([1, -1, 0])
    assert diversity([["a", "b"], ["a", "c"]]) == 0.75


def test_the_topic_model_finds_planted_subjects(corpus, params, tmp_path):
    settings = params.topics.override({"count": 3, "hidden": 16, "schedule": {"epochs": 150, "learning_rate": 0.02}})
    model, _ = pretrain("ntm", BagStore.build(corpus, settings, tmp_path), settings, Compute(device="cpu"), tmp_path)
    subject_of = {word: at for at, subject in enumerate(SUBJECTS) for word in subject}
    assert sorted([subject_of.get(word) for word in topic] for topic in model.top_words(4)) == [
        [0] * 4,
        [1] * 4,
        [2] * 4,
    ]


def test_windows_hold_whole_sentences_in_the_papers_form(tiny_models):
    assert pack([5, 5, 3, 10, 1], 10) == [[0, 1], [2], [3], [4]]
    transformer, tokenizer = trainable.pretrained(tiny_models["bert"])
    ids = tokenizer.convert_tokens_to_ids("[CLS] key finding [SEP] [CLS] parser [SEP] [CLS] it [SEP]".split())
    states = transformer(input_ids=torch.tensor([ids]), token_type_ids=torch.tensor([[0] * 4 + [1] * 3 + [0] * 3]))
    rows = PackedTransformer(transformer, tokenizer, False)([document_of("Key finding", "parser", "it")])
    torch.testing.assert_close(rows, states.last_hidden_state[0, [0, 4, 7]])


@pytest.mark.parametrize("encoder", ["transformer", "vectors", "gru"])
def test_the_last_word_of_a_long_paper_is_read(build, encoder):
    read = build(encoder=encoder).encoder
    first, second = (read([document_of(*["the parser"] * 40, "grammar " * 100 + end)]) for end in ("source", "opinion"))
    assert len(first) == 41
    assert not torch.equal(first[-1], second[-1])
