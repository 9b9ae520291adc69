"""Where each system's sentences come from."""

from pathlib import Path

import pandas as pd

from extsum.corpora.store import Corpus
from extsum.evaluation.positions import relative_position, section_kind
from extsum.pipeline.predictions import choices


def chosen_positions(corpus: Corpus, predictions: Path, systems: list[str]) -> pd.DataFrame:
    """One row a chosen sentence: at the sentence budget where a system ran at it, else at the word budget."""
    rows = []
    both = zip(choices(corpus, predictions), choices(corpus, predictions, "sentences"), strict=True)
    for (example, by_words), (_, by_sentences) in both:
        document = example.document
        kinds = [section_kind(heading) if heading else "no heading" for heading in document.headings]
        rows += [
            (
                system,
                document.id,
                relative_position(document, index),
                kinds[document.sentences[index].section],
            )
            for system, indices in (by_words | by_sentences).items()
            for index in indices
        ]
    rows = sorted((row for row in rows if row[0] in systems), key=lambda row: systems.index(row[0]))
    return pd.DataFrame(rows, columns=["system", "id", "position", "section"])
