"""The benchmarks' two sides do the same work. Nothing here is timed."""

import pytest

import extsum
from benchmarks import jobs
from benchmarks.inputs import plain_text, typeset
from benchmarks.timing import race


@pytest.mark.parametrize("make", [jobs.oracle, jobs.scoring])
def test_a_job_and_its_peer_give_the_same_result(make, corpus):
    contest = make()
    for given in contest.inputs(list(corpus.examples("test"))):
        assert contest.ours(given) == pytest.approx(contest.peer(given))


def test_the_gpu_benchmark_runs_on_a_cpu(tiny_models, corpus):
    contest = jobs.fine_tuning(tiny_models["bert"], "cpu")
    document = next(corpus.documents("test"))
    assert contest.ours(document) == pytest.approx(contest.peer(document), rel=0.1)


def test_a_race_warms_up_on_an_input_that_it_does_not_time_and_alternates():
    calls = []
    result = race(lambda given: calls.append(f"o{given}"), lambda given: calls.append(f"p{given}"), [1, 2, 3], 1e9)
    assert (calls, result.inputs) == (["o3", "p3", "p1", "o1", "o2", "p2"], 2)


def test_the_timed_text_and_pdf_hold_the_document(corpus, tmp_path):
    document = next(corpus.documents("test"))
    assert extsum.read_text(plain_text(document)).texts == document.texts
    assert set(extsum.read(typeset(document, tmp_path / "paper.pdf")).texts) >= set(document.texts[:3])
