"""Choose the summaries for the human study."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from extsum.corpora.store import Corpus
from extsum.evaluation.ratings import Item
from extsum.pipeline.predictions import choices


def sample_items(corpus: Corpus, predictions: Path, study: Mapping[str, Any]) -> list[Item]:
    """A seeded sample of the documents that every system summarized, at the word budget.

    One budget for all, since a summary's length would otherwise tell a rater its system.
    """
    systems = study["systems"]
    complete = [example.document.id for example, found in choices(corpus, predictions) if set(systems) <= set(found)]
    sample = set(random.Random(study["seed"]).sample(complete, min(study["documents"], len(complete))))
    return [
        Item(
            document.id,
            system,
            document.title,
            " ".join(example.reference),
            " ".join(document.texts[at] for at in found[system]),
        )
        for example, found in choices(corpus, predictions)
        if (document := example.document).id in sample
        for system in systems
    ]
