"""A pretrained transformer that is part of a trained model, and is stored whole with it."""

import json
import tempfile
from pathlib import Path
from typing import Any

import torch

from extsum.encoders.hub import from_hub, load_tokenizer


def pretrained(name: str, **config: Any) -> tuple[Any, Any]:
    """The float32 model, with `config` overridden, and its tokenizer."""
    return from_hub("AutoModel", name, dtype=torch.float32, **config), load_tokenizer(name)


def describe(model: Any, tokenizer: Any) -> dict[str, Any]:
    """All but the weights, as JSON, so that a stored model opens without the hub."""
    with tempfile.TemporaryDirectory() as folder:
        model.config.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return {path.name: json.loads(path.read_bytes()) for path in sorted(Path(folder).glob("*.json"))}


def rebuild(description: dict[str, Any]) -> tuple[Any, Any]:
    """The model that `describe` saw, awaiting its weights, and its tokenizer."""
    from transformers import AutoModel

    with tempfile.TemporaryDirectory() as folder:
        for name, content in description.items():
            (Path(folder) / Path(name).name).write_text(json.dumps(content), encoding="utf-8")
        config = from_hub("AutoConfig", folder, trust_remote_code=False)
        tokenizer = from_hub("AutoTokenizer", folder, trust_remote_code=False)
        return AutoModel.from_config(config, trust_remote_code=False), tokenizer
