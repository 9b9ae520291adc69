"""Training curves, topics and topical weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from extsum.evaluation.intervals import Interval, bootstrap
from extsum.report.display import Plot, Table, Text
from extsum.report.theme import look, panels

Curve = list[dict[str, float]]


def curve_plot(curves: Mapping[str, Curve], columns: Mapping[str, str], caption: str) -> Plot:
    """One panel for each of `columns` (name to axis label) that a curve has."""
    tables = {name: pd.DataFrame(curve) for name, curve in curves.items()}
    shown = [column for column in columns if any(column in table for table in tables.values())]
    figure, axes = panels(len(shown), 3, 2.6)
    for axis, column in zip(axes, shown, strict=True):
        for name, table in tables.items():
            if column in table:
                axis.plot(
                    table.epoch, table[column], markersize=3.5, markevery=len(table) // 20 + 1, label=name, **look(name)
                )
        axis.set(xlabel="epoch", ylabel=columns[column])
        axis.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    if len(tables) > 1:
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return Plot(figure, caption)


def topic_quality_table(topics: pd.DataFrame) -> Table:
    rows = [
        (
            name,
            f"{own.diversity.iloc[0]:.2f}",
            f"{own.npmi.mean():.3f}",
            f"{(own.bags > 0).sum()} of {len(own)}",
        )
        for name, own in topics.groupby("model", sort=False)
    ]
    return Table(
        pd.DataFrame(rows, columns=["topic model", "diversity", "NPMI", "topics in use"]),
        "Our reimplementations. Diversity is the share of distinct words among all the topics' top ten. "
        "NPMI, from -1 to 1, is how much a topic's top words occur together in the training bags. "
        "A topic is in use if it leads in any bag.",
    )


def topic_words_table(topics: pd.DataFrame, model: str) -> Table:
    own = topics[topics.model == model].sort_values("npmi", ascending=False)
    frame = pd.DataFrame({"topic": own.topic, "NPMI": own.npmi.map("{:.2f}".format), "top words": own.words})
    return Table(frame, f"All {len(own)} topics of {model}, the most coherent first", folded=True)


def attention_plot(attention: np.ndarray, theta: np.ndarray, top_words: list[list[str]], oracle: list[int]) -> Plot:
    """attention: (K, N) from topics to sentences."""
    leading = np.argsort(-theta)[:12]
    figure, (axis,) = panels(1, 1, 3.6)
    image = axis.imshow(attention[leading] * attention.shape[1], aspect="auto", cmap="cividis", interpolation="nearest")
    figure.colorbar(image, label="attention / uniform")
    axis.set_yticks(range(len(leading)), [f"{' '.join(top_words[at][:2])} ({theta[at]:.0%})" for at in leading])
    axis.plot(oracle, [-0.9] * len(oracle), "kv", markersize=5, clip_on=False)
    axis.set(xlabel="sentence", ylim=(len(leading) - 0.5, -0.5))
    axis.grid(False)
    alike = np.corrcoef(attention[leading]).min() if min(attention[leading].shape) > 1 else np.nan
    return Plot(
        figure,
        "How much the document's leading topics attend to each sentence; triangles mark the oracle's. "
        f"The two least alike rows have a correlation of {alike:.2f}.",
    )


def auc_table(aucs: pd.DataFrame) -> Table:
    frame = pd.DataFrame({"signal": aucs.columns, "AUC": [f"{bootstrap(aucs[name]):.3f}" for name in aucs]})
    return Table(
        frame,
        f"How well each signal of our reimplementation finds the oracle's sentences in {len(aucs):,} test "
        "documents; 0.5 is chance.",
    )


def auc_verdict(aucs: pd.DataFrame) -> Text:
    weight, position = aucs.iloc[:, 0], aucs.iloc[:, 1]
    over_chance, over_position = bootstrap(weight - 0.5), bootstrap(weight - position)
    return Text(
        f"Topical weight is {_relation(over_chance)} chance ({over_chance:+.3f}), and "
        f"{_relation(over_position)} position alone ({over_position:+.3f})."
    )


def accuracy_table(hits: Mapping[str, Mapping[int, Any]]) -> Table:
    """hits: classifier, then k, then whether each held-out paper was right within the top k."""
    rows = [{"classifier": name} | {f"top-{k} (%)": bootstrap(100 * own[k]) for k in own} for name, own in hits.items()]
    papers = len(next(iter(hits.values()))[1])
    return Table(
        pd.DataFrame(rows),
        f"Accuracy on {papers:,} held-out abstracts. Any of a paper's categories counts as right.",
    )


def _relation(difference: Interval) -> str:
    return {1: "better than", 0: "not clearly different from", -1: "worse than"}[difference.sign]
