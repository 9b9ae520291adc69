"""Load pretrained transformers, and batch their input."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch

from extsum.errors import ExtsumError
from extsum.text.tokens import normalize


def from_hub(loader: str, name: str, **options: Any) -> Any:
    """Call `transformers.<loader>.from_pretrained`, quietly. `name` is a hub name or a folder."""
    import transformers  # takes seconds, and stored vectors make it unnecessary

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise ExtsumError(f"cannot load the model {name!r}: {str(error).splitlines()[0]}") from None


@cache
def load_tokenizer(name: str) -> Any:
    return from_hub("AutoTokenizer", name)


def token_ids(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    """Tokenize the normal form of each text whole. A "[SEP]" that a paper mentions stays text."""
    options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
    return tokenizer([normalize(text) for text in texts], return_attention_mask=False, **options)["input_ids"]


def max_tokens(model: Any, tokenizer: Any) -> int:
    # RoBERTa and Longformer number their positions from after the padding index.
    reserved = getattr(model.base_model.embeddings, "padding_idx", -1) + 1
    return min(model.config.max_position_embeddings - reserved, tokenizer.model_max_length)


def pieces(tokenizer: Any, texts: Sequence[str], limit: int) -> tuple[list[list[int]], list[int]]:
    """Wrap each text as `[CLS] text [SEP]`, in several pieces if it is over `limit`.

    Returns the pieces, and the index of the text that each came from.
    """
    wrapped, owners = [], []
    for owner, ids in enumerate(token_ids(tokenizer, texts)):
        for start in range(0, max(len(ids), 1), limit - 2):
            wrapped.append([tokenizer.cls_token_id, *ids[start : start + limit - 2], tokenizer.sep_token_id])
            owners.append(owner)
    return wrapped, owners


def mean_by_owner(values: torch.Tensor, owners: Sequence[int], weights: Sequence[int]) -> torch.Tensor:
    """The weighted mean of each text's pieces: (pieces, D) to (texts, D)."""
    index = torch.tensor(owners, device=values.device)
    weight = torch.tensor(weights, device=values.device, dtype=values.dtype)[:, None]
    totals = values.new_zeros(owners[-1] + 1, values.shape[1]).index_add(0, index, values * weight)
    return totals / values.new_zeros(len(totals), 1).index_add(0, index, weight)


def similar_lengths(lengths: Sequence[int], device: torch.device) -> Iterator[list[int]]:
    """Group indices into batches with little padding: cache-sized on a CPU, large on a GPU."""
    tokens = 512 if device.type == "cpu" else 16_384
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(rows: Sequence[Sequence[int]], value: int, device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the padded rows, and the mask that is true on real tokens."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    padded = np.full(mask.shape, value, dtype=np.int64)
    padded[mask] = np.concatenate(rows)
    return torch.from_numpy(padded).to(device), torch.from_numpy(mask).to(device)
