"""The pipeline's wiring and the package's layering, checked without running anything."""

import ast
import re
import sys

import nbformat
import pytest
from conftest import ROOT, run

from extsum.baselines.hiporank import HipoRankSettings
from extsum.bottleneck.settings import BottleneckSettings
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.fingerprint import PACKAGE, imports, source_files
from extsum.pipeline.baselines import own_lineup
from extsum.pipeline.inputs import fetch_corpora
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.params import Params, read_params
from extsum.pipeline.runner import select
from extsum.pipeline.workspace import build_workspace, profile_params

NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
WALKTHROUGHS = sorted((ROOT / "notebooks/walkthroughs").glob("*.ipynb"))
# A room may import only from rows above its own.
ROWS = [
    "errors settings schedule progress devices fingerprint",
    "document",
    "text summary",
    "readers encoders evaluation storage",
    "corpora training",
    "baselines graphsum bottleneck terms",
    "report",
    "pipeline methods output",
    "api",
    "comparison batch",
    "cli",
]
WITHIN_A_ROW = {
    ("settings", "errors"),
    ("schedule", "settings"),
    ("devices", "errors"),
    ("text", "summary"),
    ("summary", "text"),
    ("evaluation", "storage"),
}


def profile(name):
    return read_yaml(ROOT / "profiles" / f"{name}.yaml")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_stage_depends_on_all_that_its_notebook_imports(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "notebooks are stored without outputs"
    stage = read_yaml(ROOT / "dvc.yaml")["stages"][path.stem.split("-")[1]]
    declared = [ROOT / name for name in stage.get("do", stage)["deps"]]
    used = source_files(imports(ast.parse("\n".join(cell.source for cell in cells))))
    missing = [file for file in [path, *used] if not any(file.is_relative_to(one) for one in declared)]
    assert used
    assert not missing


@pytest.mark.parametrize("path", WALKTHROUGHS, ids=lambda path: path.stem)
def test_a_walkthrough_checks_itself_folds_its_solutions_and_has_a_rendered_copy(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    solutions = [cell for cell in cells if "solution" in cell.metadata.get("tags", ())]
    assert not any(cell.outputs for cell in cells)
    assert any("assert" in cell.source for cell in cells)
    assert solutions
    assert all(cell.metadata.jupyter.source_hidden for cell in solutions)
    assert (ROOT / "reports/walkthroughs" / f"{path.stem}.html").exists()


def test_rooms_import_only_from_above():
    row = {room: number for number, rooms in enumerate(ROWS) for room in rooms.split()}
    found = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), name.split(".")[1])
        for path in PACKAGE.rglob("*.py")
        for name in imports(ast.parse(path.read_bytes()))
        if name.startswith("extsum.") and path.name != "__init__.py"
    }
    assert {(room, used) for room, used in found if room != used and row[used] >= row[room]} == WITHIN_A_ROW


def test_inference_does_not_import_training():
    modules = ["extsum.methods", "extsum.bottleneck.summarizer", "extsum.bottleneck.classifier"]
    assert not [file for file in source_files(modules) if "training" in file.relative_to(PACKAGE).as_posix()]


def test_the_defaults_in_code_are_those_of_params(params):
    assert params.bottleneck.method == BottleneckSettings()
    assert params.baselines.hiporank == HipoRankSettings()
    assert params.embed.model == EncoderSettings().model


@pytest.mark.parametrize("path", sorted((ROOT / "profiles").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_profile_is_valid_and_changes_something(path, params):
    assert Params.parse(profile_params(read_yaml(path))) != params


def test_the_paper_profile_has_the_published_settings():
    paper = Params.parse(profile_params(profile("paper")))
    model = paper.graphsum_settings()["graphsum"]
    assert list(paper.corpora) == ["cnndm", "nyt", "arxiv", "pubmed", "cord19"]
    assert (model.sentence_heads, model.topic_heads, model.head_width, model.gru_width) == (6, 4, 128, 768)
    assert (paper.topics.count, model.topic_loss_weight, model.schedule.batch_size) == (50, 0.85, 8)
    rates = paper.topics.schedule.learning_rate, model.topic_learning_rate, model.schedule.learning_rate
    assert rates == (1e-3, 5e-4, 1e-3)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"trian": {}}, "trian is not a setting"),
        ({"bottleneck": {"method": {"beam_widht": 3}}}, "bottleneck.method.beam_widht is not a setting"),
        ({"topics": {"count": "50"}}, "topics.count is '50'"),
        ({"topics": {"count": True}}, "topics.count is True"),
        ({"train": {"defaults": {"residual": "no"}}}, "train.defaults.residual is 'no'"),
        ({"train": {"models": {"graphsum": {"layer": 1}}}}, "train.models.graphsum.layer is not a setting"),
        ({"ablations": {"variants": {"x": {"topics": "lsa"}}}}, "ablations.variants.x.topics is 'lsa'"),
        ({"ablations": {"variants": {"lead": {}}}}, "two systems are named lead"),
        ({"positions": {"search": {"window": 3}}}, "positions.search.window is not a setting"),
        ({"corpora": {"mine": {"path": "x"}}}, "corpora.mine.words is missing"),
        ({"corpora": {"a b; rm": {"path": "x", "words": 9}}}, "corpora.a b; rm"),
        ({"study": {"systems": ["ib-bean"]}}, "study.systems has ib-bean"),
        ({"embed": {"splits": ["test"]}}, "embed.splits needs train, validation"),
    ],
)
def test_a_bad_setting_is_refused_by_name(changes, message):
    with pytest.raises(ExtsumError, match=re.escape(message)):
        profile_params(changes)


def test_a_workspace_with_every_ablation_removed_has_valid_settings(tmp_path, params):
    build_workspace(tmp_path, {"ablations": {"variants": dict.fromkeys(params.ablations.variants)}})
    assert read_params(tmp_path / "params.yaml").ablations.variants == {}


def test_an_own_method_may_not_take_a_name_in_use_and_an_edit_to_its_helper_counts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (script := tmp_path / "methods/lead.py").parent.mkdir()
    script.write_text("")
    with pytest.raises(ExtsumError, match="two systems are named lead"):
        profile_params()
    before = own_lineup(script).args
    script.with_name("_helper.py").write_text("weight = 2")
    assert own_lineup(script).args != before
    with pytest.raises(ExtsumError, match="must define read"):
        own_lineup(script)("cpu")


def test_a_notebook_gets_only_what_its_stage_declares():
    assert select({"a": {"b": 1, "c": 2, "d": 3}, "e": 4}, ["a.b", "a.d"]) == {"a": {"b": 1, "d": 3}}


def test_every_missing_input_is_named_before_anything_is_downloaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nyt = {"corpora": {"nyt": {"reader": "nyt", "path": "nyt", "words": 80}}}
    with pytest.raises(
        ExtsumError, match=r"(?s)corpus scisummnet.*corpus cnndm.*corpus nyt.*licence.*categories\.path"
    ):
        fetch_corpora(Params.parse(profile_params(profile("samples"), nyt)))
    assert not (tmp_path / "data/raw/aclsum").exists()


def test_an_unsupported_python_is_refused_before_the_install(tmp_path):
    (tmp_path / "old").write_text(f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 9); $2"\n')
    (tmp_path / "old").chmod(0o755)
    done = run("make", "setup", f"PYTHON={tmp_path / 'old'}", f"VENV={tmp_path / 'venv'}", check=False)
    assert done.returncode != 0
    assert "needs Python 3.11 to 3.13" in done.output
    assert not (tmp_path / "venv").exists()
