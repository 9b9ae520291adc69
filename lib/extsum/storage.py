"""Versioned files and model folders, written whole or not at all. Nothing is pickled."""

import json
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from extsum.errors import ExtsumError

FORMAT_VERSION = 1


@contextmanager
def atomically(target: Path) -> Iterator[Path]:
    """Yield a path at which to build a file or a folder, which then takes the place of `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
    scratch.mkdir()
    try:
        yield scratch / target.name
        if target.is_dir():  # a rename cannot replace a folder
            target.rename(scratch / f"{target.name}.old")
        (scratch / target.name).replace(target)
    finally:
        shutil.rmtree(scratch)


def write_json(path: Path, value: Any) -> None:
    with atomically(path) as draft:
        draft.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_manifest(path: Path, kind: str, fields: Mapping[str, Any]) -> None:
    write_json(path, {"kind": kind, "format": FORMAT_VERSION, **fields})


def read_manifest(path: Path, kind: str) -> dict[str, Any]:
    """Read the JSON file that describes a stored folder, refusing other kinds and later formats."""
    try:
        manifest = read_json(path)
        found, version = manifest["kind"], int(manifest["format"])
    except (FileNotFoundError, NotADirectoryError):
        raise ExtsumError(f"{path.parent} is not a {kind} folder: it has no {path.name}") from None
    except (ValueError, KeyError, TypeError) as error:
        raise ExtsumError(f"{path} is damaged: {error}") from None
    if found != kind:
        raise ExtsumError(f"{path.parent} holds a {found}, not a {kind}")
    if version > FORMAT_VERSION:
        raise ExtsumError(f"{path} has format {version}, and this extsum reads up to {FORMAT_VERSION}: upgrade it")
    return manifest


@dataclass(frozen=True)
class StoredModel:
    """A model folder: `model.json`, `vocabulary.json` and `weights.safetensors`."""

    settings: dict[str, Any]
    vocabulary: dict[str, list[str]]
    weights: dict[str, np.ndarray]

    def save(self, folder: Path, kind: str) -> None:
        with atomically(folder) as draft:
            write_manifest(draft / "model.json", kind, {"settings": self.settings})
            write_json(draft / "vocabulary.json", self.vocabulary)
            (draft / "weights.safetensors").write_bytes(save(self.weights))  # `save_file` hides it from other users

    @classmethod
    def load(cls, folder: Path, kind: str) -> "StoredModel":
        manifest = read_manifest(folder / "model.json", kind)
        try:
            vocabulary = read_json(folder / "vocabulary.json")
            return cls(manifest["settings"], vocabulary, load_file(folder / "weights.safetensors"))
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise ExtsumError(f"the model in {folder} is damaged: {error}") from None
