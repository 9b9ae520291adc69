"""Frozen sentence vectors: the mean of a transformer's states, one sentence at a time."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from extsum.document import Document
from extsum.encoders.settings import EncoderSettings

if TYPE_CHECKING:
    import torch


class SentenceEncoder:
    """Loads torch and its model on first use, so that stored vectors cost neither."""

    def __init__(self, settings: EncoderSettings, device: str = "auto") -> None:
        self.settings, self.device = settings, device

    def sentence_vectors(self, document: Document) -> np.ndarray:
        """(N, D) unit vectors. They are batched within the document, so no other document affects them."""
        name = self.settings.model
        if name not in document.vectors:
            document.vectors[name] = self.encode(document.texts).astype(np.float16)  # as they are stored
        return document.vectors[name].astype(np.float32)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        import torch

        from extsum.encoders import hub

        model, tokenizer = _load(self.settings, self.device), hub.load_tokenizer(self.settings.model)
        with torch.inference_mode():
            return torch.nn.functional.normalize(mean_states(model, tokenizer, texts)).cpu().numpy()


def mean_states(model: Any, tokenizer: Any, texts: Sequence[str]) -> "torch.Tensor":
    """(texts, D): each text's last hidden states, averaged over all its tokens however many they are."""
    import torch

    from extsum.encoders import hub

    pieces, owners = hub.pieces(tokenizer, texts, hub.max_tokens(model, tokenizer))
    lengths = [len(piece) for piece in pieces]
    means = torch.empty(len(pieces), model.config.hidden_size, device=model.device)
    for batch in hub.similar_lengths(lengths, model.device):
        ids, mask = hub.pad([pieces[index] for index in batch], tokenizer.pad_token_id, model.device)
        states = model(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()
        means[batch] = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return hub.mean_by_owner(means, owners, lengths)


@cache
def _load(settings: EncoderSettings, device_name: str) -> Any:
    from extsum.devices import choose_device, inference_dtype
    from extsum.encoders.hub import from_hub

    device = choose_device(device_name)
    return from_hub("AutoModel", settings.model, dtype=inference_dtype(settings.precision, device)).to(device)
