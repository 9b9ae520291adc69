"""Build a folder in which `dvc repro` runs with other settings. DVC itself cannot layer them."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from extsum.errors import ExtsumError
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.params import Params
from extsum.settings import merge

CHECKOUT = Path(__file__).resolve().parents[3]
_LINKED = ("lib", "notebooks")
_COPIED = ("dvc.yaml", ".dvcignore", ".gitignore", ".dvc/config", "study/ratings/README.md")
_NAMED_ENTRIES = (("corpora",), ("train", "models"), ("ablations", "variants"))


def profile_params(*overrides: Mapping[str, Any]) -> Any:
    """The checkout's settings, comments and all, with `overrides` merged in.

    A corpus, a model or an ablation that is set to null is removed.
    """
    params = read_yaml(CHECKOUT / "params.yaml", keep_comments=True)
    for changes in overrides:
        merge(params, changes)
    for path in _NAMED_ENTRIES:
        entries = params
        for key in path:
            entries = entries[key] or {}
        for name in [name for name, value in entries.items() if value is None]:
            del entries[name]
    Params.parse(params)
    return params


def build_workspace(target: Path, *overrides: Mapping[str, Any]) -> Path:
    """Create or refresh a workspace that links to the checkout's code. Its data and ratings are kept."""
    params = profile_params(*overrides)
    for name in _COPIED:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if name != ".dvc/config" or (target / ".git").exists():
            (target / name).write_bytes((CHECKOUT / name).read_bytes())
    for name in _LINKED:
        _link(target / name, CHECKOUT / name)
    YAML().dump(params, target / "params.yaml")
    if not (target / ".git").exists():
        _run(target, "git", "init", "--quiet")
        _run(target, sys.executable, "-m", "dvc", "init", "--quiet", "--force")
        (target / ".dvc/config").write_bytes((CHECKOUT / ".dvc/config").read_bytes())
        _run(target, "git", "add", "--all")
        identity = [
            "-c",
            "user.name=extsum",
            "-c",
            "user.email=extsum@localhost",
            "-c",
            "commit.gpgsign=false",
        ]
        _run(target, "git", *identity, "commit", "--quiet", "--message", "Create the workspace")
    return target


def profile_workspace(*profiles: str) -> Path:
    """`runs/<profile>/`, sharing the checkout's inputs. Several profiles apply in turn; the last names it."""
    paths = [CHECKOUT / "profiles" / f"{profile}.yaml" for profile in profiles]
    if absent := [path for path in paths if not path.exists()]:
        known = ", ".join(sorted(path.stem for path in absent[0].parent.glob("*.yaml")))
        raise ExtsumError(f"there is no profiles/{absent[0].name}; the profiles are {known}")
    try:
        target = build_workspace(CHECKOUT / "runs" / profiles[-1], *map(read_yaml, paths))
    except ExtsumError as error:
        raise ExtsumError(f"profiles/{paths[-1].name}: {error}") from None
    for name in ("data/external", "data/raw"):
        (CHECKOUT / name).mkdir(parents=True, exist_ok=True)
        _link(target / name, CHECKOUT / name)
    return target


def _link(link: Path, original: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    if not link.is_symlink():
        link.symlink_to(os.path.relpath(original, link.parent.resolve()), target_is_directory=True)


def _run(workspace: Path, *command: str) -> None:
    subprocess.run(command, cwd=workspace, check=True, env=os.environ | {"DVC_NO_ANALYTICS": "1"})
