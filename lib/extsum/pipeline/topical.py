"""Does topical weight mark the summary's sentences, as Cui et al. claim?"""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from extsum.corpora.store import Corpus
from extsum.graphsum.model import GraphSum
from extsum.graphsum.network import topical_weights
from extsum.progress import progress


def auc(scores: np.ndarray, positives: list[int]) -> float:
    """The chance that a positive outranks a negative, with ties counting half."""
    hits, misses = len(positives), len(scores) - len(positives)
    return float((rankdata(scores)[positives].sum() - hits * (hits + 1) / 2) / (hits * misses))


def oracle_aucs(model: GraphSum, corpus: Corpus) -> pd.DataFrame:
    """For each test document with both kinds of sentence, how well three signals find the oracle's."""
    rows = []
    for example in progress(corpus.examples("test"), "topical weights", corpus.size("test")):
        if 0 < len(example.oracle) < len(example.document):
            output = model.infer(example.document)
            assert output.topics and output.attention is not None
            signals = {
                "topical weight": topical_weights(output.topics.theta, output.attention)[0].cpu().numpy(),
                "position (earlier first)": -np.arange(len(example.document)),
                "the model's own score": output.logits[0].cpu().numpy(),
            }
            rows.append({name: auc(values, example.oracle) for name, values in signals.items()})
    return pd.DataFrame(rows)
