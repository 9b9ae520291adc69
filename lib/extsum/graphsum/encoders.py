"""The document encoders (Section 3.1). Each turns documents into one row for every sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from extsum.devices import device_of
from extsum.document import Document
from extsum.encoders import hub
from extsum.encoders.sentence import SentenceEncoder
from extsum.text.tokens import words


class FrozenVectors(nn.Module):
    """A sentence-embedding model, whose vectors the embed stage has usually computed already."""

    def __init__(self, encoder: SentenceEncoder, width: int) -> None:
        super().__init__()
        self.encoder, self.width = encoder, width

    def forward(self, documents: Sequence[Document]) -> Tensor:
        vectors = np.concatenate([self.encoder.sentence_vectors(document) for document in documents])
        return torch.from_numpy(vectors).mul_(self.width**0.5)  # unit length to unit variance


class PackedTransformer(nn.Module):
    """Eq. 1: the `[CLS]` states of `[CLS] sentence [SEP] [CLS] sentence [SEP] ...`.

    A paper is many times longer than the model's limit, so whole sentences are packed into windows.
    """

    def __init__(self, transformer: Any, tokenizer: Any, finetune: bool) -> None:
        super().__init__()
        self.transformer, self.tokenizer = transformer.requires_grad_(finetune), tokenizer
        self.width, self.finetune = transformer.config.hidden_size, finetune

    def forward(self, documents: Sequence[Document]) -> Tensor:
        self.transformer.train(self.training and self.finetune)
        return torch.cat([self._encode(document) for document in documents])

    def _encode(self, document: Document) -> Tensor:
        device, limit = self.transformer.device, hub.max_tokens(self.transformer, self.tokenizer)
        pieces, owners = hub.pieces(self.tokenizer, document.texts, limit)
        windows = pack([len(piece) for piece in pieces], limit)
        segment_kinds = min(getattr(self.transformer.config, "type_vocab_size", 1), 2)
        states = {}
        for batch in hub.similar_lengths([limit] * len(windows), device):
            tokens = [[(token, at) for at in windows[window] for token in pieces[at]] for window in batch]
            ids, mask = hub.pad([[token for token, _ in row] for row in tokens], self.tokenizer.pad_token_id, device)
            piece, _ = hub.pad([[at for _, at in row] for row in tokens], -1, device)
            inputs = {"input_ids": ids, "attention_mask": mask.long()}
            if segment_kinds > 1:
                inputs["token_type_ids"] = (piece - piece[:, :1]) % 2
            opens_piece = mask & (piece != nn.functional.pad(piece, (1, -1), value=-1))
            states[batch[0]] = self.transformer(**inputs).last_hidden_state[opens_piece]
        return hub.mean_by_owner(torch.cat(list(states.values())).float(), owners, [len(one) for one in pieces])


def pack(lengths: Sequence[int], limit: int) -> list[list[int]]:
    """Group consecutive pieces into windows of at most `limit` tokens."""
    windows: list[list[int]] = []
    room = 0
    for index, length in enumerate(lengths):
        if length > room:
            windows.append([])
            room = limit
        windows[-1].append(index)
        room -= length
    return windows


class BiGru(nn.Module):
    """The variant without BERT: word embeddings and a Bi-GRU, averaged over each sentence."""

    _SENTENCES_A_BATCH = 256

    def __init__(self, vocabulary: Sequence[str], embedding: int, width: int) -> None:
        super().__init__()
        self.words, self.width = list(vocabulary), width
        self._ids = {word: number for number, word in enumerate(vocabulary, 1)}  # 0: any other word
        self.embedding = nn.Embedding(len(vocabulary) + 1, embedding)
        # Two one-way GRUs over padded batches: a packed two-way one is several times slower on a CPU.
        self.directions = nn.ModuleList(nn.GRU(embedding, width // 2, batch_first=True) for _ in range(2))

    @staticmethod
    def commonest_words(documents: Iterable[Document], size: int) -> list[str]:
        counts = Counter(word for document in documents for word in words(" ".join(document.texts)))
        return [word for word, _ in counts.most_common(size)]

    def forward(self, documents: Sequence[Document]) -> Tensor:
        texts = (text for document in documents for text in document.texts)
        rows = [[self._ids.get(word, 0) for word in words(text)] or [0] for text in texts]
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        batches: list[list[list[int]]] = []
        for row in (rows[index] for index in order):
            # A batch ends when it is full, or before padding would double it.
            if not batches or len(batches[-1]) == self._SENTENCES_A_BATCH or len(row) > 2 * len(batches[-1][0]) + 8:
                batches.append([])
            batches[-1].append(row)
        return torch.cat([self._encode(batch) for batch in batches])[np.argsort(order)]

    def _encode(self, rows: list[list[int]]) -> Tensor:
        halves = []
        for gru, step in zip(self.directions, (1, -1), strict=True):
            ids, mask = hub.pad([row[::step] for row in rows], 0, device_of(self))
            weights = mask / mask.sum(1, keepdim=True)
            halves.append((gru(self.embedding(ids))[0] * weights[..., None]).sum(1))
        return torch.cat(halves, -1)


Encoder = FrozenVectors | PackedTransformer | BiGru
