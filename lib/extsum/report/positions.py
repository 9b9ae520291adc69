"""The position analysis (Ju et al., Figure 2). Each function takes one row a chosen sentence."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.ticker import PercentFormatter

from extsum.evaluation.intervals import bootstrap
from extsum.evaluation.positions import SECTION_KINDS
from extsum.report.display import Plot, Table, Text
from extsum.report.theme import colour, panels

PAPER_SEARCH = "ib-beam, as in the paper"
_PARTS = 5


def position_plot(positions: pd.DataFrame) -> Plot:
    by_system = positions.groupby("system", sort=False)
    figure, axes = panels(by_system.ngroups, 4, 1.35, sharey=True)
    for axis, (system, own) in zip(axes, by_system, strict=True):
        axis.hist(
            own.position,
            np.linspace(0, 1, 11),
            weights=np.full(len(own), 1 / len(own)),
            color=colour(str(system)),
        )
        axis.axhline(0.1, color="black", linewidth=0.6, linestyle="--")
        axis.set_title(f"{system} ({own.id.nunique():,})", fontsize=8)
        axis.set(xticks=[0, 0.5, 1], xticklabels=["start", "", "end"], ylim=(0, 0.6))
        axis.yaxis.set_major_formatter(PercentFormatter(1))
    return Plot(
        figure,
        "The share of each system's sentences in each tenth of the document, cut off at 60%. "
        "The dashed line is an even spread; the number of documents is in brackets.",
    )


def section_plot(positions: pd.DataFrame) -> Plot | Text:
    headed = positions[positions.section.isin(SECTION_KINDS)]
    if headed.empty:
        return Text("These documents have no headings, so there is no analysis by section.")
    shares = pd.crosstab(headed.system, headed.section, normalize="index")
    shares = 100 * shares.reindex(index=headed.system.unique(), columns=SECTION_KINDS, fill_value=0)
    figure, (axis,) = panels(1, 1, 0.8 + 0.23 * len(shares))
    sns.heatmap(shares, annot=True, fmt=".0f", cmap="Blues", cbar=False, ax=axis, yticklabels=True)
    axis.set(xlabel="", ylabel="")
    axis.grid(False)
    return Plot(
        figure,
        f"Each system's sentences by kind of heading, in percent, over {headed.id.nunique():,} documents.",
    )


def spread(positions: pd.DataFrame, system: str) -> pd.DataFrame:
    """For each document: the percentage of the summary in the first fifth, and how many fifths it touches."""
    own = positions[positions.system == system]
    fifths = (own.position * _PARTS).astype(int).groupby(own.id)
    return pd.DataFrame({"opening": fifths.agg(lambda parts: 100.0 * (parts == 0).mean()), "touched": fifths.nunique()})


def spread_table(positions: pd.DataFrame) -> Table:
    systems = [name for name in positions.system.unique() if name == "oracle" or name.startswith("ib-")]
    rows = [
        (name, len(own), f"{bootstrap(own.opening):.0f}", bootstrap(own.touched))
        for name, own in ((name, spread(positions, name)) for name in systems)
    ]
    return Table(
        pd.DataFrame(rows, columns=["system", "documents", "in the first fifth (%)", "fifths touched"]),
        "How far our reimplementations spread. An even spread puts 20% in the first fifth. "
        "A longer summary touches more fifths.",
    )


def position_verdict(positions: pd.DataFrame) -> Text:
    if "oracle" not in positions.system.unique():
        return Text("With no references there is no oracle to compare with.")
    oracle = spread(positions, "oracle")
    excess = bootstrap(oracle.opening - 100 / _PARTS)
    verb = {1: "favours", 0: "does not clearly favour", -1: "avoids"}[excess.sign]
    parts = [f"The oracle {verb} the opening: {bootstrap(oracle.opening):.0f} percent of it lies in the first fifth."]
    for system in ("ib-beam", PAPER_SEARCH):
        gaps = (spread(positions, system) - oracle).dropna()
        gap = bootstrap(gaps.opening)
        verb = {1: "leans more", 0: "does not clearly lean more or less", -1: "leans less"}[gap.sign]
        parts.append(f"`{system}` {verb} on the opening ({gap:+.0f} points, over {len(gaps)} documents).")
    return Text(" ".join(parts))
