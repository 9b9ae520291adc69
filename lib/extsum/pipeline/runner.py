"""Run a stage's notebook through papermill, with the settings that the stage declares and no others."""

import logging
import os
import re
import sys
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
import papermill

from extsum.errors import ExtsumError
from extsum.pipeline.notebook import folder, read_yaml
from extsum.settings import merge

_PACKAGES = ("extsum", "torch", "transformers", "numpy", "dvc")
_VARIABLES = {"key": "corpus_name", "item.corpus": "corpus_name", "item.model": "model_name"}


def notebook_of(stage: str) -> Path:
    found = sorted(Path("notebooks").glob(f"[0-9]*-{stage}.ipynb"))
    if not found:
        raise ExtsumError(f"there is no notebook for a stage named {stage!r}")
    return found[0]


def declared(stage: str, field: str, names: dict[str, str]) -> list[str]:
    """A list from the stage's entry in `dvc.yaml`, with its corpus and model filled in."""
    entry = read_yaml(Path("dvc.yaml"))["stages"][stage]
    return [
        re.sub(r"\$\{(.*?)}", lambda variable: names[_VARIABLES[variable[1]]], line)
        for line in entry.get("do", entry).get(field, [])
    ]


def select(params: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    """Only the dotted `keys`. A notebook that reads another fails, so DVC never misses a dependency."""
    selected: dict[str, Any] = {}
    for key in keys:
        value = params
        for part in key.split("."):
            if part not in value:
                raise ExtsumError(f"params.yaml has no {key}")
            value = value[part]
        for part in reversed(key.split(".")):
            value = {part: value}
        merge(selected, value)
    return selected


def run_stage(stage: str, names: dict[str, str]) -> None:
    source = notebook_of(stage)
    params = select(read_yaml(Path("params.yaml")), declared(stage, "params", names))
    executed = folder("notebooks", "-".join([stage, *names.values()]) + ".ipynb")
    for output in map(Path, declared(stage, "outs", names)):
        (output.parent if output == executed else output).mkdir(parents=True, exist_ok=True)
    execute(source, executed, {**names, "params": params})


def execute(source: Path, executed: Path, parameters: dict[str, Any]) -> Any:
    started = time.monotonic()
    # The kernel must be this Python and import this code, whatever else is installed.
    library = str(Path(__file__).parents[2])
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [library, os.environ.get("PYTHONPATH")]))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    for name in ("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"):  # or glibc maps every large tensor afresh
        os.environ.setdefault(name, str(2**28))
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        notebook = papermill.execute_notebook(
            source,
            executed,
            parameters,
            kernel_name="python3",
            progress_bar=False,
            request_save_on_cell_execute=False,
            stderr_file=sys.stderr,
            extra_arguments=["--log-level=CRITICAL", "--HistoryManager.enabled=False"],
        )
    except papermill.PapermillExecutionError as error:
        cause = error.evalue if error.ename == "ExtsumError" else f"{error.ename}: {error.evalue}"
        raise ExtsumError(
            f"{source} failed in cell {error.exec_count}: {cause}\nThe traceback is in {executed}"
        ) from None
    except RuntimeError as error:  # the kernel died, most often for want of memory
        raise ExtsumError(f"{source} failed: {error}") from None
    notebook.metadata["versions"] = {name: version(name) for name in _PACKAGES}
    nbformat.write(notebook, executed)
    print(f"{source.name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    return notebook
