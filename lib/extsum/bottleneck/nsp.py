"""How likely one sentence is to follow another, by BERT's next-sentence head."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch

from extsum.devices import choose_device, inference_dtype
from extsum.encoders import hub
from extsum.errors import ExtsumError

Pair = tuple[str, str]


class NextSentenceModel:
    def __init__(self, name: str, precision: str = "auto", device: str = "auto") -> None:
        self.name, self.precision, self.device = name, precision, choose_device(device)

    @cached_property
    def model(self) -> Any:
        try:
            model, report = hub.from_hub("AutoModelForNextSentencePrediction", self.name, output_loading_info=True)
        except ExtsumError as error:
            raise ExtsumError(f"{error} (a BERT with a next-sentence head is needed)") from None
        if report["missing_keys"]:
            raise ExtsumError(
                f"{self.name!r} has no trained next-sentence head (it lacks {min(report['missing_keys'])}): "
                "choose a checkpoint that has one, such as google-bert/bert-base-uncased"
            )
        # Only the layers change precision. The logits lie close together, so the head stays in float32.
        dtype = inference_dtype(self.precision, self.device)
        model.base_model.embeddings.to(dtype)
        model.base_model.encoder.to(dtype)
        model.base_model.pooler.register_forward_pre_hook(lambda _, states: (states[0][:, :1].float(),))
        return model.to(self.device)

    @torch.inference_mode()
    def log_probabilities(self, pairs: Sequence[Pair]) -> list[float]:
        """log P(second follows first), in float64: most are within 1e-5 of certainty."""
        model, tokenizer = self.model, hub.load_tokenizer(self.name)
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        ids = dict(zip(texts, hub.token_ids(tokenizer, texts), strict=True))
        # A pair beyond the model's limit is judged on the words either side of the join.
        half = (hub.max_tokens(model, tokenizer) - 3) // 2
        firsts = [[tokenizer.cls_token_id, *ids[first][-half:], tokenizer.sep_token_id] for first, _ in pairs]
        rows = [
            [*first, *ids[second][:half], tokenizer.sep_token_id]
            for first, (_, second) in zip(firsts, pairs, strict=True)
        ]

        scores = torch.empty(len(pairs), dtype=torch.float64)
        for batch in hub.similar_lengths([len(row) for row in rows], self.device):
            tokens, mask = hub.pad([rows[index] for index in batch], tokenizer.pad_token_id, self.device)
            joins = torch.tensor([len(firsts[index]) for index in batch], device=self.device)
            segments = torch.arange(tokens.shape[1], device=self.device) >= joins[:, None]
            logits = model(input_ids=tokens, attention_mask=mask.long(), token_type_ids=segments.long()).logits
            scores[batch] = logits.double().log_softmax(-1)[:, 0].cpu()
        return scores.tolist()
