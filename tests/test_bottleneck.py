import math
import random
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import pytest
import torch
from conftest import SUBJECTS, document_of, write_jsonl
from hypothesis import given
from hypothesis import strategies as st

from extsum.baselines.classic import CLASSIC, Classic
from extsum.baselines.hiporank import HipoRank, HipoRankSettings
from extsum.bottleneck.classifier import CategoryClassifier
from extsum.bottleneck.nsp import NextSentenceModel
from extsum.bottleneck.rake import keyphrases
from extsum.bottleneck.search import search
from extsum.bottleneck.settings import BottleneckSettings
from extsum.bottleneck.summarizer import VARIANTS, Bottleneck, Fluency, variant
from extsum.bottleneck.training import CategoryJob, hits, read_papers, tfidf_scores
from extsum.bottleneck.views import Signals, relevance
from extsum.document import Budget
from extsum.encoders.hub import from_hub
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.training.settings import Compute


def scorer(matrix):
    return lambda pairs: [matrix[pair] for pair in pairs]


def random_matrix(size, seed):
    return -np.random.default_rng(seed).exponential(size=(size, size))


@pytest.fixture(scope="module")
def encoder(tiny_models):
    return SentenceEncoder(EncoderSettings(model=tiny_models["bert"], precision="float32"), "cpu")


@given(st.integers(2, 8), st.integers(2, 8), st.integers(0, 99), st.sampled_from([None, 1, 2, 3]))
def test_a_wide_beam_equals_brute_force(size, count, seed, window):
    matrix, count = random_matrix(size, seed), min(count, size)
    paths = [path for path in combinations(range(size), count) if max(np.diff(path)) <= (window or size)]
    best = max(paths, key=lambda path: sum(matrix[pair] for pair in pairwise(path)))
    assert search([1] * size, Budget(count, "sentences"), scorer(matrix), size, 100, window) == list(best)


@given(st.integers(1, 30), st.integers(1, 12), st.sampled_from([(1, 1, 3), (5, 5, 4), (5, 5, None)]))
def test_the_count_is_exact_even_in_a_short_document(size, count, options):
    path = search([1] * size, Budget(count, "sentences"), scorer(random_matrix(size, 0)), *options)
    assert len(path) == min(count, size)
    assert path == sorted(set(path))


@given(
    st.lists(st.integers(6, 40), min_size=1, max_size=20), st.integers(1, 300), st.sampled_from([(1, 1, 3), (5, 5, 4)])
)
def test_a_word_budget_is_met_within_half_a_sentence(costs, words, options):
    path = search(costs, Budget(words), scorer(random_matrix(len(costs), 0)), *options)
    assert len(path) == 1 or abs(sum(costs[at] for at in path) - min(words, sum(costs))) <= max(costs) / 2


def test_greedy_takes_the_best_in_its_window_and_the_beam_looks_further():
    matrix = np.full((7, 7), -9.0)
    matrix[0, 2], matrix[0, 1], matrix[1, 3], matrix[0, 5] = -1, -2, -0.1, 0
    assert search([1] * 7, Budget(3, "sentences"), scorer(matrix), 1, 1, 3) == [0, 2, 3]
    assert search([1] * 7, Budget(3, "sentences"), scorer(matrix), 5, 5, 3) == [0, 1, 3]


def test_pairs_are_scored_on_demand_in_batches_and_once(encoder):
    document = document_of(
        *(f"The {word} is described at some length in this one." for subject in SUBJECTS for word in subject)
    )
    settings, batches = BottleneckSettings(filters=[]), []
    fluency = Fluency(settings)
    fluency.model = lambda pairs: batches.append(pairs) or [-len(first + second) for first, second in pairs]
    for name in ("ib-beam", "ib-greedy", "ib-beam"):
        assert len(variant(name, settings, encoder, fluency).read(document)(Budget(10, "sentences")).indices) == 10
    asked = [pair for batch in batches for pair in batch]
    assert len(asked) == len(set(asked)) <= 20 * settings.beam_window
    assert len(batches) < len(asked) / 3


def test_next_sentence_scores_are_the_models_own(tiny_models):
    pairs = [("key finding", "we propose a parser"), ("it", "the key"), ("parser " * 90, "grammar " * 90)]
    scores = NextSentenceModel(tiny_models["bert"], "float32", "cpu").log_probabilities(pairs)
    model, tokenizer = (
        from_hub(kind, tiny_models["bert"]) for kind in ("AutoModelForNextSentencePrediction", "AutoTokenizer")
    )
    for pair, score in zip(pairs[:2], scores, strict=False):
        assert score == pytest.approx(
            model(**tokenizer(*pair, return_tensors="pt")).logits.log_softmax(-1)[0, 0].item(), abs=1e-4
        )
    assert math.isfinite(scores[2])


def test_saturated_probabilities_stay_apart(tiny_models):
    nsp = NextSentenceModel(tiny_models["bert"], "float32", "cpu")
    nsp.model.cls.seq_relationship.bias.data = torch.tensor([25.0, 0.0])
    first, second = nsp.log_probabilities([("key", "finding"), ("parser", "opinion")])
    assert -1e-7 < min(first, second) < max(first, second) < 0


@pytest.mark.parametrize("name", ["headless", "longformer"])
def test_a_checkpoint_with_no_next_sentence_head_is_refused(tiny_models, name):
    with pytest.raises(ExtsumError, match="next-sentence head"):
        NextSentenceModel(tiny_models[name], device="cpu").log_probabilities([("a", "b")])


def test_rake_prefers_recurring_phrases_to_debris():
    text = ["We train a dependency parser.", "The dependency parser is fast.", "Let x1 y2 z3 w4 k5 q6 be fixed."]
    assert keyphrases(text, 1) == ["dependency parser"]
    assert keyphrases(text, 1, stock=True) == ["let x1 y2 z3 w4 k5 q6"]


def test_relevance_by_hand():
    signals = [Signals(["a", "b"], np.array([[0.5, 0.25], [1.0, -0.5]])), Signals(["c"], np.array([[1.0], [0.5]]))]
    assert relevance(signals, [1, 2], "sum") == pytest.approx([2.75, 1.5])
    assert relevance(signals, [1, 2], "plogp") == pytest.approx([-math.log(2), -math.log(2)])


def test_a_new_view_is_one_small_class():
    @dataclass
    class NumberView:
        weight: float = 1.0

        def signals(self, document):
            return Signals(["numbers"], np.array([[float("9" in text)] for text in document.texts]))

    document = document_of("We describe a new kind of parser here.", "It gets 95 of the sentences exactly right.")
    assert Bottleneck([NumberView()], BottleneckSettings()).read(document)(Budget(1, "sentences")).indices == [1]


def test_hiporank_equals_its_definition(corpus, encoder):
    document, settings = (
        next(corpus.documents("test")),
        HipoRankSettings(end_weight=1.2, inward_weight=-0.2, section_weight=0.5),
    )
    vectors = encoder.sentence_vectors(document)
    centres = [centre / np.linalg.norm(centre) for centre in (vectors[part].mean(0) for part in document.sections)]

    def centrality(vector, own, nodes):
        depth = [min(at, 1.2 * (len(nodes) - 1 - at)) for at in range(len(nodes))]
        return np.mean(
            [(1 if depth[at] > depth[own] else -0.2) * vector @ node for at, node in enumerate(nodes) if at != own]
        )

    expected = [
        centrality(vectors[at], at - section.start, vectors[section]) + 0.5 * centrality(vectors[at], number, centres)
        for number, section in enumerate(document.sections)
        for at in section
    ]
    assert HipoRank(encoder, settings).read(document)(Budget(5)).evidence.sentence_weights == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.parametrize("name", [*VARIANTS, *CLASSIC, "hiporank"])
@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["One parser."], 1),
        (["?!", "of the", "42"], 2),
        (["A parser.", "A parser."], 1),
        (["parser " * 600, "It is.", "Key."], 2),
    ],
)
def test_every_label_free_method_meets_its_budget_on_odd_documents(name, sentences, expected, encoder, tiny_models):
    settings = BottleneckSettings(nsp_model=tiny_models["bert"])
    if name in VARIANTS:
        method = variant(name, settings, encoder, Fluency(settings, "cpu"), CategoryClassifier.from_names(encoder))
    else:
        method = Classic(name) if name in CLASSIC else HipoRank(encoder, HipoRankSettings())
    assert len(method.read(document_of(*sentences))(Budget(2, "sentences")).indices) == expected


@pytest.fixture
def category_settings(params, tmp_path):
    draw, listed = random.Random(0), ["cs.CL", "math.CO cs.DM", "hep-th cs.DM"]
    rows = [
        {
            "id": str(at),
            "title": "A\n  parser",
            "abstract": " ".join(draw.choices(SUBJECTS[at % 3], k=40)),
            "categories": listed[at % 3],
        }
        for at in range(90)
    ]
    path = write_jsonl(tmp_path / "snapshot.json", [*rows, {"title": "", "abstract": "", "categories": "rare"}])
    schedule = {"epochs": 15, "batch_size": 8, "learning_rate": 0.02}
    return params.categories.override({"path": str(path), "count": 4, "held_out": 0.2, "schedule": schedule})


def test_cross_listings_count_and_the_parts_are_disjoint(category_settings):
    assert read_papers(category_settings.override({"count": 1})).categories == ["cs.DM"]
    papers = read_papers(category_settings)
    assert sorted([*papers.train, *papers.validation, *papers.test]) == list(range(90))
    assert hits(tfidf_scores(papers), papers.labels[papers.test], 1).all()
    assert hits(np.array([[3, 2, 1]] * 2), np.array([[0, 1, 0], [0, 0, 1]]), 2).tolist() == [True, False]


@pytest.mark.parametrize("finetune", [None, "longformer"])
def test_the_category_classifier_learns_and_is_stored(category_settings, encoder, tiny_models, finetune, tmp_path):
    settings = category_settings.override({"finetune": tiny_models.get(finetune)})
    options = {"name": "c", "schedule": settings.schedule, "seed": 0, "compute": Compute(device="cpu")}
    task, _ = CategoryJob(**options, settings=settings, encoder=encoder.settings, cache=str(tmp_path)).run(tmp_path)
    assert (
        hits(task.scores(task.papers.test), task.papers.labels[task.papers.test], 1).mean() > 0.8
    )  # guessing the commonest gives 2/3
    task.classifier.save(tmp_path / "model")
    document = document_of("parser grammar", "opinion")
    loaded = CategoryClassifier.load(tmp_path / "model", "cpu")
    np.testing.assert_allclose(loaded.probabilities(document), task.classifier.probabilities(document), atol=1e-5)
