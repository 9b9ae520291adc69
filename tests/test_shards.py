from functools import partial

import pandas as pd
import pytest

from extsum.baselines.lead import Lead
from extsum.document import Budget
from extsum.pipeline.predictions import extract
from extsum.pipeline.scores import metrics, score_predictions
from extsum.pipeline.shards import process_shards
from extsum.report.scores import ablation_verdict, comparable, compare


def test_an_interrupted_run_keeps_its_finished_shards(tmp_path):
    written = []

    def write(name, path):
        written.append(name)
        path.write_text(name)
        if len(written) == 2:
            raise KeyboardInterrupt

    process = partial(process_shards, lambda _: write, "abc", ".txt", tmp_path / "cache", tmp_path / "out", "cpu", 1)
    with pytest.raises(KeyboardInterrupt):
        process()
    process()
    assert written == ["a", "b", "b", "c"]
    assert [path.read_text() for path in sorted((tmp_path / "out").iterdir())] == ["a", "b", "c"]


def leads(name, size, device):
    return {name: Lead(Budget(size, "sentences"))}


def test_a_table_with_a_subset_system_scores_every_row_on_that_subset(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    extract(partial(leads, "all", 1), corpus, [Budget(9)], tmp_path / "out/all")
    extract(partial(leads, "some", 2), corpus, [Budget(9)], tmp_path / "out/some", documents=6)
    scores = score_predictions(corpus, tmp_path / "out", ["oracle", "all", "some"])
    assert {name: row["documents"] for name, row in metrics(scores).items()} == {"oracle": 7, "all": 7, "some": 6}
    assert comparable(scores).system.value_counts().to_dict() == {"oracle": 7, "all": 7}
    assert comparable(scores, subset=True).system.value_counts().to_dict() == {"oracle": 6, "all": 6, "some": 6}


def test_verdicts_follow_the_numbers():
    gains = {"graphsum": [0, 0], "up": [1, 2], "down": [-1, -2], "level": [-1, 1]}
    rows = pd.DataFrame(
        {"system": name, "run": 0, "id": at, "rouge1": 7.0 * at + own[at % 2]}
        for name, own in gains.items()
        for at in range(20)
    )
    assert ablation_verdict(rows).startswith(
        "Worse than the full model in ROUGE-1: `down`. Better than the full model in ROUGE-1: `up`. "
        "Too close to tell in ROUGE-1: `level`."
    )
    assert compare(rows, "down", "up").startswith("`down` is behind `up` (-3.0 [")
