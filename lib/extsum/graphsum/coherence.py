"""Are the topics different from each other, and do each one's words occur together?"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse


def diversity(top_words: Sequence[Sequence[str]]) -> float:
    """The share of the topics' top words that are distinct."""
    listed = [word for topic in top_words for word in topic]
    return len(set(listed)) / len(listed)


def npmi(top_words: Sequence[Sequence[str]], counts: sparse.csr_array, vocabulary: Sequence[str]) -> list[float]:
    """Each topic's mean normalised pointwise mutual information over pairs of its words, from -1 to 1.

    Two words co-occur when a row of `counts` has both.
    """
    column = {word: number for number, word in enumerate(vocabulary)}
    present = (counts > 0).astype(np.float64).tocsc()
    scores = []
    for topic in top_words:
        rows = present[:, [column[word] for word in topic]]
        joint = (rows.T @ rows).toarray() / counts.shape[0]
        with np.errstate(divide="ignore", invalid="ignore"):
            value = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        value = np.select([joint == 0, joint == 1], [-1.0, 1.0], value)
        scores.append(float(value[np.triu_indices(len(topic), 1)].mean()))
    return scores
