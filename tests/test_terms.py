from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch
from conftest import document_of
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import poisson

from extsum.document import Budget
from extsum.errors import ExtsumError
from extsum.readers.record import Record
from extsum.terms import cues
from extsum.terms.decoder import Decoder, Forecast, _Search
from extsum.terms.features import build_graph
from extsum.terms.index import TermIndex
from extsum.terms.model import SHIPPED, TermGraph
from extsum.terms.network import Network
from extsum.terms.prior import TermPrior, poisson_tail
from extsum.terms.settings import DecoderSettings, PriorSettings
from extsum.terms.tensors import Tensors
from extsum.terms.training import Source, TermJob, TermTask
from extsum.text.faults import dangles
from extsum.text.tokens import words
from extsum.training.settings import Compute

needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
PLAIN = DecoderSettings(bigram_weight=2.0, sentence_cost=0.0, dangling_discount=0.0, filters=[])
sentences = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=7).map(" ".join), min_size=1, max_size=9)


def forecast(index, unigrams=None, aspects=None, seed=0):
    """Given unigram probabilities by stem, or else random ones for every term."""
    random, size = np.random.default_rng(seed), len(index.document)
    tables = [-np.sort(-random.random((rows, 3))) for rows in (len(index.numbers), len(index.bigram_counts))]
    if unigrams is not None:
        tables = [np.array([unigrams.get(stem, [0, 0]) for stem in index.numbers]), 0 * tables[1]]
    return Forecast(*tables, np.zeros(size), np.zeros((size, 0)) if aspects is None else np.array(aspects), 1.0)


def test_terms_are_stemmed_and_bigrams_stay_in_their_sentence():
    index = TermIndex(document_of("Parsers parse.", "A parser parses parsers."))
    assert dict(zip(index.numbers, index.unigram_counts, strict=True)) == {"parser": 3, "pars": 2, "a": 1}
    assert index.bigram_counts.tolist() == [2, 1, 1]
    unigrams, bigrams = index.counts_in("Parsing parsers, unknown; parse a")
    assert (unigrams.tolist(), bigrams.tolist()) == ([1, 2, 1], [0, 1, 0])


@given(sentences, st.integers(0, 9))
def test_gains_add_up_to_the_expected_overlap(texts, seed):
    index = TermIndex(document_of(*texts))
    expected, chosen = forecast(index, seed=seed), list(range(0, len(texts), 2))
    search, total = _Search(Decoder(index, PLAIN), expected, Budget(9)), 0
    for sentence in chosen:
        total += search._gains()[sentence]
        search._take(sentence)

    def value(table, terms, owners):
        return sum(table[term, :count].sum() for term, count in Counter(terms[np.isin(owners, chosen)]).items())

    unigrams = value(expected.unigrams, index.unigrams, index.unigram_sentences)
    assert total == pytest.approx(
        unigrams + 2 * value(expected.bigrams, index.bigrams, index.bigram_sentences), abs=1e-4
    )


def test_a_covered_term_is_not_bought_twice():
    index = TermIndex(document_of("cat one", "cat two", "dog six"))
    expected = forecast(index, {"cat": [0.9, 0.1], "dog": [0.5, 0.0]})
    assert Decoder(index, PLAIN).summarize(expected, Budget(4)).indices == [0, 2]


def test_an_aspect_is_stated_once():
    index = TermIndex(document_of("cat one", "dog two", "fox six"))
    expected = forecast(index, {}, aspects=[[0.9, 0], [0.8, 0], [0, 0.4]])
    assert Decoder(index, PLAIN).summarize(expected, Budget(4)).indices == [0, 2]


@given(sentences, st.integers(1, 30))
def test_the_decoder_meets_both_kinds_of_budget_whatever_it_demotes(texts, size):
    index = TermIndex(document_of(*texts))
    decoder = Decoder(index, DecoderSettings())
    assert len(decoder.summarize(forecast(index), Budget(size, "sentences")).indices) == min(size, len(set(texts)))
    summary = decoder.summarize(forecast(index), Budget(size))
    assert len(set(summary.sentences)) == len(summary.indices) > 0
    assert abs(summary.words - min(size, len(" ".join(set(texts)).split()))) < 7


def test_the_poisson_tail_is_scipys():
    rates = np.array([0, 0.3, 4.0])
    np.testing.assert_allclose(poisson_tail(rates, 8), poisson.sf(np.arange(8), rates[:, None]), atol=1e-12)


def test_termprior_reads_news_from_the_top_and_papers_from_both_ends():
    story = TermIndex(document_of(*["The mayor said the bridge would open."] * 20))
    paper = TermIndex(Record("p", [(name, ["The model parses each sentence."] * 10) for name in "abc"]).document())
    assert cues.newsiness(story) > 0.99 > 0 == cues.newsiness(paper)
    story_weights, paper_weights = map(TermPrior(PriorSettings()).sentence_weights, (story, paper))
    assert (np.diff(story_weights) < 0).all()
    assert min(paper_weights[[0, -1]]) > 3 * paper_weights[15]


def test_dangling_openings():
    openings = [
        "These were slow.",
        "A second benefit is",
        "However, it",
        "This paper shows it",
        "It is known",
        "We show",
    ]
    assert [dangles(words(text)) for text in openings] == [True, True, True, False, False, False]


@pytest.fixture
def train(corpus, params, tmp_path):
    def train(start=None, **changes):
        settings = params.terms.network.override(changes)
        sources = [Source(folder=str(corpus.folder), words=9, repeats=3)]
        options = {"name": "t", "schedule": settings.schedule, "seed": 0, "compute": Compute(device="cpu")}
        return TermJob(**options, settings=settings, sources=sources, start=start).run(tmp_path)[0].model

    return train


@pytest.mark.parametrize("muon", [False, True])
def test_termgraph_learns_and_is_stored(train, corpus, tmp_path, muon):
    train(muon=muon, schedule={"epochs": 2}).save(tmp_path / "model")
    model = TermGraph.load(tmp_path / "model")
    assert not model.settings.marks, "this corpus has none"
    chosen = [model.read(document)(Budget(9)).sentences[0] for document in corpus.documents("test")]
    assert [sentence for sentence in chosen if not sentence.startswith("We propose")] == []


def test_fine_tuning_starts_from_the_shipped_model(train):
    tuned, shipped = train(str(SHIPPED), schedule={"epochs": 1, "learning_rate": 1e-5}), TermGraph.load()
    assert tuned.stems.stems == shipped.stems.stems
    assert 0 < abs(tuned.weights["stem_table"] - shipped.weights["stem_table"]).max() < 1e-3
    with pytest.raises(ExtsumError, match="width must stay 64"):
        train(str(SHIPPED), width=8)


def test_the_shipped_model_is_small_and_selects_as_the_settings_say(params):
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 2_000_000
    assert TermGraph.load().selection == params.terms.selection
    assert params.terms.prior == PriorSettings()


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_a_gpu)])
@pytest.mark.parametrize(
    "texts", [("We propose a parser.", "?!", "It parses @xmath3 fast.", "We propose it."), ("Word",)]
)
def test_training_and_summarizing_run_the_same_network(device, texts):
    model, index = TermGraph.load(), TermIndex(document_of(*texts))
    weights = TermTask(model, []).to(device).weights
    trained = Network(model.settings, Tensors(weights, torch.device(device)))(build_graph(index, model.stems))
    for tensor, array in zip(trained, model.infer(index), strict=True):
        np.testing.assert_allclose(tensor.detach().cpu(), array, atol=2e-3)


def test_weights_that_do_not_fit_are_refused():
    model = TermGraph.load()
    with pytest.raises(ExtsumError, match="do not fit its settings"):
        replace(model, settings=model.settings.override({"width": 8})).read(document_of("A word."))


def test_a_formula_placeholder_is_a_term():
    index = TermIndex(document_of("let @xmath3 be @xmath4 .", "then @xmath3 grows ."))
    assert index.unigram_counts[index.numbers["xmath3"]] == 2


def test_a_citation_is_found_in_its_own_sentence():
    texts = ["[1] opens this.", "None here.", "As in (Lee, 2004)", "In 1999 it rained.", "See Lee et al"]
    assert cues.cites(TermIndex(document_of(*texts))).tolist() == [True, False, True, False, True]


def test_a_summary_does_not_open_on_a_dangling_reference():
    texts = ["Parsers of long papers are slow on most machines.", "This approach makes the cat parser much faster."]
    index = TermIndex(document_of(*texts))
    expected, decoder = forecast(index, {"cat": [0.9, 0.0]}), Decoder(index, DecoderSettings())
    assert Decoder(index, PLAIN).summarize(expected, Budget(1, "sentences")).indices == [1]
    assert decoder.summarize(expected, Budget(1, "sentences")).indices == [0]
