"""Tables and figures about `termgraph` and `termprior`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from extsum.report.display import Plot, Table
from extsum.report.scores import LABELS, difference, first_runs, intervals
from extsum.report.theme import colour, look, panels

_MIN_TERMS_A_BIN = 20


def matched_table(scores: Mapping[str, pd.DataFrame]) -> Table:
    """`termgraph` beside `graphsum`, and its paired lead over the strongest of each other family."""
    rows = []
    for name, own in scores.items():
        own = first_runs(own)
        means = own.groupby("system")[["rouge1", "rouge2"]].mean()
        rows.append(
            {"corpus": name}
            | {one: f"{means.rouge1[one]:.1f} / {means.rouge2[one]:.1f}" for one in ("termgraph", "graphsum")}
            | {
                f"lead over {one}": f"{difference(own, 'termgraph', one):+.1f}"
                for one in ("graphsum", "ib-beam", "hiporank")
            }
        )
    return Table(
        pd.DataFrame(rows),
        "ROUGE-1 / ROUGE-2 of termgraph and of our Topic-GraphSum, with the same training documents, sentence "
        "filters and budget; then termgraph's paired lead in ROUGE-1. The lead over ib-beam is on the documents "
        "that it searched.",
    )


def length_plot(rows: pd.DataFrame) -> Plot:
    figure, axes = panels(2, 2, 3.2)
    for axis, metric in zip(axes, ("rouge1", "rouge2"), strict=True):
        for system, own in rows.groupby("system", sort=False):
            means = own.groupby("budget")[["words", metric]].mean()
            axis.plot(means.words, means[metric], markersize=5, label=system, **look(str(system)))
        axis.set(xlabel="mean words", ylabel=LABELS[metric])
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return Plot(figure, f"ROUGE against length, on {rows.id.nunique():,} test documents.")


def structure_table(whole: pd.DataFrame, bare: pd.DataFrame) -> Table:
    columns = {"as published": intervals(whole, "rouge1"), "no title, no headings": intervals(bare, "rouge1")}
    frame = pd.DataFrame(columns).rename_axis("system").reset_index()
    return Table(frame, "ROUGE-1 when the same models, our own implementations, read the test documents as plain text.")


def prose_table(rows: pd.DataFrame) -> Table:
    faults = list(rows.select_dtypes(bool))
    frame = (100 * rows.groupby("system", sort=False)[faults].mean()).reset_index()
    return Table(
        frame,
        "The percentage of our implementations' summaries with each fault. Rules detect them, and the filters "
        "use the same rules, so the table shows whether a system heeds the rules and not what they miss.",
    )


def calibration_plot(terms: pd.DataFrame) -> Plot:
    figure, axes = panels(2, 2, 3)
    gaps = []
    for axis, (kind, own) in zip(axes, terms.groupby("kind", sort=False), strict=True):
        bins = own.groupby((own.predicted * 10).astype(int))[["predicted", "observed"]]
        means, sizes = bins.mean(), bins.size()
        shown = means[sizes >= _MIN_TERMS_A_BIN]
        axis.plot([0, 1], [0, 1], "k--", linewidth=0.8)
        axis.plot(shown.predicted, shown.observed, "o-", color=colour("termgraph"))
        axis.set(title=kind, xlabel="predicted probability", ylabel="share in the reference")
        gaps.append(f"{np.average(abs(means.predicted - means.observed), weights=sizes):.3f} for {kind}")
    return Plot(
        figure, f"Calibration of the term probabilities. The mean gap from the diagonal is {' and '.join(gaps)}."
    )
