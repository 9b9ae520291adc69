"""Build a folder in which `dvc repro` runs with other settings. DVC itself cannot layer them."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from extsum.errors import ExtsumError
from extsum.fingerprint import PACKAGE
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.params import Params
from extsum.settings import merge

_PACKAGED = PACKAGE / "_workspace"  # where a wheel keeps the files that lie at the root of a checkout
CHECKOUT = _PACKAGED if _PACKAGED.exists() else PACKAGE.resolve().parents[1]
_LINKED = ("lib", "notebooks", "methods")
_COPIED = ("dvc.yaml", ".dvcignore", ".gitignore", ".dvc/config", ".dvc/.gitignore", "study/ratings/README.md")
_NAMED_ENTRIES = (("corpora",), ("train", "models"), ("ablations", "variants"), ("pool", "corpora"))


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
            if not entries:  # an empty block under a comment would be written as invalid YAML
                entries.fa.set_flow_style()
    Params.parse(params)
    return params


def build_workspace(target: Path, *overrides: Mapping[str, Any]) -> Path:
    """Create or refresh a workspace that links to the checkout's code. Its data and ratings are kept."""
    params = profile_params(*overrides)
    for name in _COPIED:
        _copy(CHECKOUT / name, target / name)
    for name in _LINKED:
        _link(target / name, CHECKOUT / name)
    YAML().dump(params, target / "params.yaml")
    _start_repository(target, [*_COPIED, *_LINKED, "params.yaml"])
    return target


def init_workspace(target: Path) -> None:
    """Create a workspace with its own copy of the code, for its owner to edit."""
    shipped = [CHECKOUT / name for name in (*_COPIED, "params.yaml", "lib/stage.py", "methods/README.md")]
    shipped += [*CHECKOUT.glob("notebooks/*.ipynb"), *CHECKOUT.glob("notebooks/walkthroughs/*.ipynb")]
    shipped += [*CHECKOUT.glob("profiles/*.yaml")]
    files = {path.relative_to(CHECKOUT): path for path in shipped}
    for path in filter(Path.is_file, PACKAGE.rglob("*")):
        if not {"__pycache__", _PACKAGED.name} & set(path.relative_to(PACKAGE).parts):
            files["lib" / path.relative_to(PACKAGE.parent)] = path
    for path in (target / name for name in files):
        blockers = [path] if os.path.lexists(path) else [folder for folder in path.parents if folder.is_file()]
        if blockers:
            raise ExtsumError(f"{blockers[0]} exists and would be overwritten, so nothing was written")
    if not shutil.which("git"):
        raise ExtsumError("the pipeline needs git, which is not installed")
    for name, source in files.items():
        _copy(source, target / name)
    _start_repository(target, list(map(str, files)))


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


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _start_repository(workspace: Path, names: list[str]) -> None:
    """DVC needs git, and `dvc exp` a first commit. An existing repository is left alone."""
    if not (workspace / ".git").exists():
        identity = ["-c", "user.name=extsum", "-c", "user.email=extsum@localhost", "-c", "commit.gpgsign=false"]
        for arguments in (["init", "-q"], ["add", *names], [*identity, "commit", "-qm", "Create the workspace"]):
            subprocess.run(["git", *arguments], cwd=workspace, check=True)
