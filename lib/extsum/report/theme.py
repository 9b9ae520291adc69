"""One look for every figure. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, GREY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#56b4e9",
    "#cc79a7",
    "#777777",
)
PALETTE = [BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, GREY]
# A family of systems shares a hue. Markers tell its members apart where the shades cannot.
_SYSTEMS = {
    "oracle": ("#222222", "*"),
    "hiporank": (PURPLE, "P"),
    "graphsum": (BLUE, "o"),
    "graphsum-gru": ("#003f63", "s"),
    "graphsum-no-ntm": (SKY, "^"),
    "graphsum-no-gat": ("#332288", "v"),
    "graphsum-lda": ("#8c9fdc", "D"),
    "graphsum-as-printed": ("#5b7083", "X"),
    "ib-keywords": (ORANGE, "^"),
    "ib-greedy": ("#a87400", "v"),
    "ib-beam": (VERMILION, "D"),
    "ib-multiview": ("#8a3d00", "s"),
    "termprior": ("#999933", "v"),
    "termgraph": (GREEN, "s"),
    "termgraph-pooled": ("#00563f", "D"),
}
_TOPIC_MODELS = {"ntm": "graphsum", "ntm-as-printed": "graphsum-as-printed", "lda": "graphsum-lda"}


def look(system: str) -> dict[str, str]:
    """A system's colour and marker, the same on every page. "ib-beam, as in the paper" looks like "ib-beam"."""
    name = system.split(",")[0]
    return dict(zip(("color", "marker"), _SYSTEMS.get(_TOPIC_MODELS.get(name, name), (GREY, "o")), strict=True))


def colour(system: str) -> str:
    return look(system)["color"]


def panels(count: int, columns: int, height: float, **options: Any) -> tuple[Figure, list[Any]]:
    """A page-wide figure of `count` axes, each row `height` inches high."""
    matplotlib.rcParams.update(
        {
            "font.size": 9,
            "axes.titlesize": 10,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.prop_cycle": cycler(color=PALETTE),
            "grid.color": "#e8e8e8",
            "legend.frameon": False,
        }
    )
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(8, height * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def draw_intervals(axis: Any, intervals: dict[str, Any]) -> None:
    """One row a system, top to bottom: its mean as a dot, its interval as a line."""
    for row, (system, interval) in enumerate(intervals.items()):
        if interval:
            axis.plot([interval.low, interval.high], [row, row], color=colour(system), linewidth=2)
            axis.plot(interval.mean, row, markersize=5, **look(system))
    axis.set_yticks(range(len(intervals)), list(intervals))
    axis.set_ylim(len(intervals) - 0.5, -0.5)
