"""The real pipeline, through DVC, in scratch workspaces."""

import csv
import json
import re
import sys

import lxml.html
import pytest
from conftest import ROOT, SUBJECTS, run, synthetic_rows, write_jsonl
from native import write_cnndm, write_cohan, write_cord19, write_nyt
from ruamel.yaml import YAML

import extsum
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.predictions import open_corpus
from extsum.pipeline.systems import system_names
from extsum.pipeline.workspace import build_workspace, profile_params

SMOKE = read_yaml(ROOT / "profiles/smoke.yaml")
SIZES = {name: section for name, section in SMOKE.items() if name != "corpora"}


def repro(workspace, *arguments):
    """Returns the stages that ran."""
    return re.findall(r"Running stage '(.*?)'", run("dvc", "repro", *arguments, cwd=workspace).output)


def metrics(workspace):
    return json.loads((workspace / "reports/metrics.json").read_text())


@pytest.fixture(scope="module")
def smoke(tmp_path_factory):
    workspace = build_workspace(tmp_path_factory.mktemp("smoke"), SMOKE)
    repro(workspace)
    return workspace


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture
def change(smoke):
    """Edits the smoke workspace's settings for one test."""
    yield lambda changes: build_workspace(smoke, SMOKE, changes)
    build_workspace(smoke, SMOKE)


def test_every_system_has_a_row(smoke, params):
    rows = metrics(smoke)["aclsum"]
    assert list(rows) == system_names(params.model_dump())
    assert len(rows) == 21
    assert list(rows["lead"]) == ["rouge1", "rouge2", "rougeL", "rougeLsum", "words", "documents"]
    assert (rows["lead"]["documents"], rows["ib-beam"]["documents"]) == (4, 2)
    assert max(rows, key=lambda name: rows[name]["rouge2"]) == "oracle"
    assert all(120 < row["words"] < 160 for name, row in rows.items() if name not in ("oracle", "lead-3"))


def test_a_second_run_does_nothing_and_dvc_shows_the_results(smoke):
    assert repro(smoke) == []
    assert "aclsum.graphsum.rouge1" in run("dvc", "metrics", "show", "--md", cwd=smoke).output
    run("dvc", "plots", "show", cwd=smoke)
    assert "aclsum-graphsum-gru" in (smoke / "dvc_plots/index.html").read_text()


def test_pages_stand_alone_and_their_links_work(smoke):
    digest = json.loads((smoke / "data/prepare/aclsum/corpus.json").read_text())["digest"]
    pages = list((smoke / "reports").rglob("*.html"))
    assert len(pages) == 18
    for page in pages:
        text = page.read_text()
        tree = lxml.html.fromstring(text)
        assert bool(tree.xpath("//script")) == (page.name == "explorer.html")
        assert digest in text
        assert not any(word in text for word in (str(smoke), str(ROOT), "Traceback (most", "it/s", "$$"))
        assert all(link.startswith("data:") or (page.parent / link).is_file() for _, _, link, _ in tree.iterlinks())
    assert "<math" in (smoke / "reports/pages/train-aclsum-graphsum.html").read_text()


@pytest.mark.parametrize(
    ("method", "model"),
    [
        ("graphsum", "data/train/aclsum/graphsum/model"),
        ("graphsum-lda", "data/ablations/aclsum/models/graphsum-lda-0"),
        ("termgraph", "data/terms/aclsum/model"),
        ("termprior", None),
        ("hiporank", None),
        ("ib-keywords", None),
    ],
)
def test_the_api_makes_the_pipelines_choices(smoke, monkeypatch, method, model):
    monkeypatch.chdir(smoke)
    exported = (smoke / f"data/evaluate/aclsum/summaries/{method}.jsonl").read_text().splitlines()
    summaries = extsum.summarize_many(open_corpus("aclsum").documents("test"), method, words=140, model=model)
    assert [summary.sentences for summary in summaries] == [json.loads(line)["summary"] for line in exported]


def test_a_misspelt_setting_stops_the_run_before_any_work(smoke, change):
    values = profile_params(SMOKE)
    values["study"]["sead"] = 1
    YAML().dump(values, smoke / "params.yaml")
    done = run("dvc", "repro", cwd=smoke, check=False)
    assert done.returncode != 0
    assert "study.sead is not a setting" in done.output
    assert ".ipynb took" not in done.output


def test_a_failed_stage_names_its_notebook_and_the_cause(smoke, change):
    change({"topics": {"min_documents": 99}})
    done = run("dvc", "repro", cwd=smoke, check=False)
    assert done.returncode != 0
    assert re.search(r"03-topics\.ipynb failed in cell \d+: 8 training documents leave the topic model no", done.output)
    assert "Running stage 'train" not in done.output


@pytest.mark.slow
def test_an_ib_setting_reruns_no_training_and_ratings_reach_the_report(smoke, change):
    repro(smoke)
    (kit,) = (smoke / "study/kits/aclsum").iterdir()
    with (kit / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    (smoke / "study/ratings/aclsum").mkdir()
    with (smoke / "study/ratings/aclsum/test.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:5], 4, 4, 4, 4] for row in rows)])
    change({"bottleneck": {"method": {"keyphrases": 3}}})
    ran = {name.split("@")[0] for name in repro(smoke)}
    assert ran == {"check", "bottleneck", "anatomy", "evaluate", "positions", "study", "report", "publish"}
    assert "<td>4.00</td>" in (smoke / "reports/index.html").read_text()


@pytest.mark.slow
def test_a_run_from_scratch_repeats_and_an_experiment_differs(smoke, tmp_path):
    repro(smoke)
    again = build_workspace(tmp_path, SMOKE)
    run("dvc", "repro", cwd=again, PYTHONHASHSEED="7")
    assert metrics(again) == metrics(smoke)
    identity = {f"GIT_{role}_{field}": "test" for role in ("AUTHOR", "COMMITTER") for field in ("NAME", "EMAIL")}
    run("dvc", "exp", "run", "-S", "baselines.hiporank.end_weight=50.0", cwd=again, **identity)
    assert {name for name, row in metrics(again)["aclsum"].items() if row != metrics(smoke)["aclsum"][name]} == {
        "hiporank"
    }


@pytest.mark.slow
def test_a_notebook_runs_by_hand(smoke):
    repro(smoke)
    command = [
        sys.executable,
        "-m",
        "nbconvert",
        "--execute",
        "--to",
        "markdown",
        "--stdout",
        "notebooks/01-prepare.ipynb",
    ]
    (smoke / "by-hand").mkdir()
    (smoke / "by-hand/01-prepare.ipynb").write_bytes((ROOT / command[-1]).read_bytes())
    assert "The size of each split" in run(*command[:-1], "by-hand/01-prepare.ipynb", cwd=smoke).output


@pytest.mark.slow
def test_the_wheel_alone_summarizes(wheel, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", wheel)
    assert not re.search(r"(?im)^(dgl|dvc|jupyter)", run(tmp_path / "venv/bin/pip", "list").stdout)
    (tmp_path / "paper.txt").write_text("We propose a parser for long papers. It is fast.")
    program = tmp_path / "venv/bin/extsum"
    done = run(program, "summarize", "paper.txt", "--sentences", "1", cwd=tmp_path, HF_HUB_OFFLINE="1")
    assert done.stdout == "We propose a parser for long papers.\n"
    assert "pipeline extra" in run(program, "init", "work", cwd=tmp_path, check=False).stderr


@pytest.mark.slow
def test_a_workspace_from_the_wheel_takes_own_corpora_and_two_processes(wheel, tmp_path, tmp_path_factory, tiny_models):
    installed = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", installed, wheel)
    run(sys.executable, installed / "bin/extsum", "init", tmp_path, cwd=installed, PYTHONPATH=str(installed))
    assert not (tmp_path / "lib").is_symlink()
    write_jsonl(tmp_path / "labelled.jsonl", synthetic_rows(40))
    write_jsonl(tmp_path / "bare.jsonl", ({"sections": row["sections"]} for row in synthetic_rows(3)))
    own = {
        "corpora": {"aclsum": None} | {name: {"path": f"{name}.jsonl", "words": 20} for name in ("labelled", "bare")},
        "compute": {"processes": 2},
        "embed": {"model": tiny_models["bert"]},
        "train": {"models": {"graphsum-gru": None}},
        "ablations": {"seeds": 1, "variants": dict.fromkeys(read_yaml(ROOT / "params.yaml")["ablations"]["variants"])},
        "bottleneck": {"method": {"nsp_model": tiny_models["bert"]}},
    }
    example = re.search(r"```python\n(.*?)```", (tmp_path / "methods/README.md").read_text(), re.S)[1]
    (tmp_path / "methods/longest.py").write_text(example)
    YAML().dump(profile_params(SIZES, own), tmp_path / "params.yaml")
    repro(tmp_path)
    assert list(metrics(tmp_path)) == ["labelled"]
    assert metrics(tmp_path)["labelled"]["longest"]["rouge1"] > 0
    assert len(list((tmp_path / "data/cache").glob("graphsum-*/job.json"))) == 2
    assert "has no references, so it is not scored" in (tmp_path / "reports/index.html").read_text()
    assert len((tmp_path / "data/evaluate/bare/summaries/ib-keywords.jsonl").read_text().splitlines()) == 3
    quoted = re.compile(f"We propose a ({'|'.join(word for subject in SUBJECTS for word in subject)})")
    assert not [path for path in (tmp_path / "reports").rglob("*.*") if quoted.search(path.read_text(errors="replace"))]


@pytest.mark.slow
def test_the_paper_profile_runs_on_every_native_format(tmp_path, tiny_models):
    write_cnndm(tmp_path / "data/raw/cnndm")
    write_nyt(tmp_path / "data/external/nyt")
    write_cohan(tmp_path / "data/raw/arxiv/arxiv-dataset", "original")
    write_cohan(tmp_path / "data/raw/pubmed/pubmed-dataset", "original")
    write_cord19(tmp_path / "data/raw/cord19/2020-06-19")
    metadata = [
        {"title": "A title", "abstract": " ".join(SUBJECTS[at % 3]), "categories": f"cs.{at % 3}"} for at in range(60)
    ]
    write_jsonl(tmp_path / "data/external/arxiv-metadata-oai-snapshot.json", metadata)
    small = {
        "compute": {"device": "auto"},
        "embed": {"model": tiny_models["bert"]},
        "train": {"defaults": {"transformer": tiny_models["bert"], "schedule": {"epochs": 1}}},
        "ablations": {"seeds": 1},
        "categories": {"finetune": tiny_models["longformer"], "schedule": {"epochs": 1}},
        "bottleneck": {"method": {"nsp_model": tiny_models["bert"]}},
    }
    workspace = build_workspace(tmp_path, read_yaml(ROOT / "profiles/paper.yaml"), SIZES, small)
    run(sys.executable, "lib/stage.py", "download", cwd=workspace)
    run("dvc", "repro", cwd=workspace, HF_HUB_OFFLINE="1")
    rows = {corpus: len(systems) for corpus, systems in metrics(workspace).items()}
    assert rows == dict.fromkeys(["cnndm", "nyt", "arxiv", "pubmed", "cord19"], 21)
