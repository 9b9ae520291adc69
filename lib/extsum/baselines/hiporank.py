"""HipoRank (Dong, Mircea and Cheung 2021): centrality that favours the edges of sections and papers."""

import numpy as np
from pydantic import NonNegativeFloat

from extsum.document import Document
from extsum.encoders.sentence import SentenceEncoder
from extsum.settings import Settings
from extsum.summary import Evidence, Selector
from extsum.text.selection import by_score


class HipoRankSettings(Settings):
    end_weight: NonNegativeFloat = 1.0
    inward_weight: float = 0.0
    section_weight: NonNegativeFloat = 1.0


class HipoRank:
    def __init__(self, encoder: SentenceEncoder, settings: HipoRankSettings) -> None:
        self.encoder, self.settings = encoder, settings

    def read(self, document: Document) -> Selector:
        vectors = self.encoder.sentence_vectors(document)
        sections = [vectors[section.start : section.stop] for section in document.sections]
        centres = np.stack([section.mean(0) for section in sections])
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
        from_sections = self._support(centres)
        scores = [
            float(score)
            for section, context in zip(sections, from_sections, strict=True)
            for score in (section * (self._support(section) + self.settings.section_weight * context)).sum(1)
        ]
        return by_score(document, scores, evidence=Evidence("centrality", scores))

    def _support(self, nodes: np.ndarray) -> np.ndarray:
        """For each node, the weighted mean of the others, whose dot product with it is its centrality.

        A node counts in full for those nearer a boundary than itself, and by `inward_weight` for the rest.
        Running sums do this in linear time.
        """
        place = np.arange(len(nodes))
        depth = np.minimum(place, self.settings.end_weight * place[::-1])
        order = np.argsort(depth, kind="stable")
        sums = np.concatenate([np.zeros_like(nodes[:1]), nodes[order].cumsum(0)])
        no_deeper = sums[np.searchsorted(depth[order], depth, side="right")]
        total = sums[-1] - no_deeper + self.settings.inward_weight * (no_deeper - nodes)
        return total / max(len(nodes) - 1, 1)
