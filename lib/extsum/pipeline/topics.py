"""Measure topic models against the bags that they were trained on."""

from collections.abc import Mapping

import pandas as pd
import torch
from scipy import sparse

from extsum.graphsum.coherence import diversity, npmi
from extsum.graphsum.topics import TopicModel

_BAGS_FOR_USAGE = 2000


def describe_topics(models: Mapping[str, TopicModel], counts: sparse.csr_array) -> pd.DataFrame:
    """One row a topic: its model, top ten words, NPMI, how many bags it leads, and the model's diversity."""
    sample = torch.from_numpy(counts[:_BAGS_FOR_USAGE].toarray())
    tables = []
    for name, model in models.items():
        top = model.top_words()
        with torch.no_grad():
            leading = model.network.eval()(sample.to(model.network.topic_words.device)).theta.argmax(1).cpu()
        columns = {
            "words": [" ".join(words) for words in top],
            "npmi": npmi(top, counts, model.vocabulary.words),
            "bags": leading.bincount(minlength=len(top)).numpy(),
        }
        tables.append(pd.DataFrame({"model": name, "topic": range(len(top)), **columns, "diversity": diversity(top)}))
    return pd.concat(tables, ignore_index=True)
