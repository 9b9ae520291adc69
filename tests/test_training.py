import signal
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file

from extsum.errors import ExtsumError
from extsum.graphsum.pretraining import BagStore, pretrain
from extsum.graphsum.training import GraphSumJob, GraphSumTask
from extsum.storage import atomically, write_json
from extsum.training.settings import Compute
from extsum.training.task import Shards


@pytest.fixture(scope="module")
def job(corpus, params, tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    topics = params.topics.override({"count": 3, "hidden": 8, "schedule": {"epochs": 2}})
    model, _ = pretrain("ntm", BagStore.build(corpus, topics, folder), topics, Compute(device="cpu"), folder)
    model.save(folder / "ntm")

    def job(compute=(), **changes):
        schedule = {"epochs": 3, "batch_size": 5, "learning_rate": 0.01, "patience": None} | changes.pop("schedule", {})
        small = {
            "encoder": "gru",
            "gru_width": 8,
            "gru_embedding": 4,
            "head_width": 2,
            "backend": "dense",
            "filters": [],
        }
        settings = params.train.defaults.override(small | changes | {"schedule": schedule})
        return GraphSumJob(
            name="test",
            schedule=settings.schedule,
            seed=0,
            compute=Compute.parse({"device": "cpu", "checkpoint_seconds": 0} | dict(compute)),
            settings=settings,
            corpus=str(corpus.folder),
            vectors=None,
            topics=None if settings.topics == "none" else str(folder / "ntm"),
            words=9,
        )

    return job


NOISELESS = {"topics": "none", "dropout": 0.0, "schedule": {"epochs": 1}}


def assert_same_model(first, second):
    """Parts of the attention scores cancel in the softmax. Their gradient is rounding error, which Adam
    magnifies, so those parameters are compared by their effect."""
    documents = list(first.corpus.documents("test"))
    torch.testing.assert_close(first.network(documents).logits, second.network(documents).logits, atol=1e-3, rtol=0)
    for name, value in first.state_dict().items():
        if ".project_" not in name and not name.endswith(".score"):
            torch.testing.assert_close(value, second.state_dict()[name], atol=1e-4, rtol=0)


def weights(job, cache):
    return job.run(cache)[0].state_dict()


@pytest.mark.parametrize("skip", range(9))
def test_an_epoch_has_each_example_once_and_can_start_anywhere(skip):
    shards = Shards([5] * 6 + [3], lambda at: range(5 * at, min(5 * at + 5, 33)), length=lambda number: number)
    batches = list(shards.batches(4, seed=0, epoch=1))
    assert sorted(number for batch in batches for number in batch) == list(range(33))
    assert len(batches) == shards.steps(4, 0, 1)
    assert max(map(len, batches)) == 4
    assert list(shards.batches(4, 0, 1, skip)) == batches[skip:]
    assert list(shards.batches(4, 0, 2)) != batches


def test_training_learns_and_keeps_the_best_epoch(job, tmp_path):
    task, done = job(schedule={"epochs": 40, "patience": 6, "learning_rate": 0.03}).run(tmp_path)
    scores = [row["validation"] for row in done.curve]
    assert scores[0] + 10 < max(scores) == scores[done.best_epoch - 1]
    assert len(scores) == done.best_epoch + 6 < 40
    kept = task.validate(0, 1)
    assert sum(kept) / len(kept) == pytest.approx(max(scores), abs=1e-3)


@pytest.mark.parametrize("fatal_step", [1, 4, 6, 7, 14])
def test_an_interrupted_run_resumes_to_the_same_weights(job, tmp_path, monkeypatch, fatal_step):
    forward, calls = GraphSumTask.forward, []

    def counting(task, batch):
        calls.append(batch)
        if len(calls) == fatal_step:
            raise KeyboardInterrupt
        return forward(task, batch)

    expected, done = job().run(tmp_path / "whole")
    monkeypatch.setattr(GraphSumTask, "forward", counting)
    with pytest.raises(KeyboardInterrupt):
        job().run(tmp_path / "broken")
    resumed, resumed_progress = job().run(tmp_path / "broken")
    torch.testing.assert_close(resumed.state_dict(), expected.state_dict(), atol=0, rtol=0)
    assert resumed_progress == done
    assert len(calls) == done.step + 1, "only the interrupted step is repeated"


def test_a_killed_process_resumes_to_the_same_weights(job, tmp_path):
    long = job(schedule={"epochs": 12})
    write_json(
        tmp_path / "killed/job.json", {"class": "extsum.graphsum.training:GraphSumJob", "job": long.model_dump()}
    )
    checkpoint = tmp_path / "killed/checkpoint.safetensors"
    with subprocess.Popen([sys.executable, "-m", "extsum.training.worker", tmp_path / "killed"]) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert any(name.startswith("model/") for name in load_file(checkpoint)), "it was killed before the end"
    (resumed, resumed_progress), (whole, done) = long.fit_in(tmp_path / "killed"), long.fit_in(tmp_path / "whole")
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), atol=0, rtol=0)
    assert resumed_progress == done


def test_a_changed_setting_starts_afresh_and_an_unchanged_one_trains_nothing(job, tmp_path, monkeypatch):
    first = weights(job(), tmp_path)
    changed = weights(job(topic_loss_weight=0.1), tmp_path)
    torch.testing.assert_close(changed, weights(job(topic_loss_weight=0.1), tmp_path / "fresh"), atol=0, rtol=0)
    assert not all(torch.equal(first[name], changed[name]) for name in first)
    monkeypatch.setattr(GraphSumTask, "forward", None)
    torch.testing.assert_close(weights(job(), tmp_path), first, atol=0, rtol=0)


def test_accumulation_changes_nothing(job, tmp_path):
    accumulated = job(**NOISELESS | {"schedule": {"epochs": 1, "accumulation": 3}})
    assert_same_model(accumulated.run(tmp_path)[0], job(**NOISELESS).run(tmp_path)[0])


@pytest.mark.parametrize("batch_size", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_two_processes_reach_the_weights_of_one(job, tmp_path, batch_size):
    changes = NOISELESS | {"schedule": {"epochs": 1, "batch_size": batch_size, "accumulation": 2}}
    options = ["--nnodes=1", "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    two, two_done = job({"processes": 2, "torchrun": options, "launcher": ["env"]}, **changes).run(tmp_path)
    one, one_done = job(**changes).run(tmp_path)
    assert len(list(tmp_path.glob("*/job.json"))) == 1
    assert_same_model(two, one)
    assert two_done.curve[0] == pytest.approx(one_done.curve[0], abs=1e-3)


def test_a_loss_that_is_not_finite_stops_the_run(job, tmp_path):
    with pytest.raises(ExtsumError, match="not finite at step 2"):
        job(schedule={"learning_rate": 1e30}).run(tmp_path)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_an_error(job, tmp_path):
    with pytest.raises(ExtsumError, match="sees 0 GPUs"):
        job({"device": "cuda"}).run(tmp_path)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_training_on_a_gpu_follows_the_cpu(job, tmp_path):
    # Accelerate binds a process to one device, so the GPU run gets a process of its own.
    on_gpu = job({"device": "cuda", "torchrun": ["--standalone"]}, **NOISELESS)
    on_gpu._launch(tmp_path / "gpu")
    _, from_gpu = job(**NOISELESS).fit_in(tmp_path / "gpu")
    _, from_cpu = job(**NOISELESS).fit_in(tmp_path / "cpu")
    assert from_gpu.curve[0]["loss"] == pytest.approx(from_cpu.curve[0]["loss"], rel=0.05)


@pytest.mark.parametrize(("finetune", "precision"), [(True, "float32"), (True, "bfloat16"), (False, "float32")])
def test_only_a_finetuned_encoder_moves_and_at_its_own_rate(job, tiny_models, tmp_path, finetune, precision):
    options = {"encoder": "transformer", "transformer": tiny_models["bert"], "finetune": finetune}
    training = job({"precision": precision}, **options, gradient_checkpointing=True, schedule={"epochs": 1})
    before, (task, done) = training.task().state_dict(), training.run(tmp_path)
    name = "network.encoder.transformer.encoder.layer.0.output.dense.weight"
    moved = (task.state_dict()[name] - before[name]).abs().max()
    assert (moved > 0) == finetune
    assert moved < done.step * training.settings.encoder_learning_rate


def test_a_failed_write_leaves_the_old_folder(tmp_path):
    write_json(tmp_path / "model/model.json", "old")
    with pytest.raises(OSError, match="disk full"), atomically(tmp_path / "model") as draft:
        write_json(draft / "model.json", "new")
        raise OSError("disk full")
    assert list(tmp_path.iterdir()) == [tmp_path / "model"]
    assert "old" in (tmp_path / "model/model.json").read_text()
