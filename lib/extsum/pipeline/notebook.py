"""What every stage notebook starts with: its settings and its paths."""

import os
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from extsum.errors import ExtsumError

DATA = Path("data")
CACHE = DATA / "cache"  # checkpoints and finished shards; not a DVC output, so it outlives a failed stage
UNTRAINABLE = "This corpus lacks training and validation documents with references, so nothing is trained on it."


def read_yaml(path: Path, keep_comments: bool = False) -> Any:
    """YAML 1.2, as DVC reads it: `1e-3` is a number, and a repeated key is an error."""
    try:
        return YAML(typ="rt" if keep_comments else "safe").load(path) or {}
    except (OSError, YAMLError) as error:
        raise ExtsumError(f"cannot read {path}: {' '.join(str(error).split())}") from None


def workspace_params() -> dict[str, Any]:
    """Move to the root of the workspace and read its settings, so that a notebook also runs by hand."""
    root = next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / "dvc.yaml").exists()), None)
    if root is None:
        raise ExtsumError(f"{Path.cwd()} is not inside a workspace: no dvc.yaml was found")
    os.chdir(root)
    return read_yaml(Path("params.yaml"))


def folder(stage: str, *names: str) -> Path:
    """Where a stage keeps its results, such as `data/embed/aclsum`."""
    return DATA.joinpath(stage, *names)


def stop_unless(condition: object, note: str) -> None:
    """End the notebook here, successfully, with a note that says why."""
    if not condition:
        from IPython.display import Markdown, display

        display(Markdown(f"**Skipped.** {note}"))
        raise SystemExit(0)  # papermill's signal for an early finish
