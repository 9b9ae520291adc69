"""One look for every figure. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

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
_FAMILIES = {"oracle": "#222222", "graphsum": BLUE, "ib-": ORANGE, "term": GREEN, "hiporank": PURPLE}


def colour(system: str) -> str:
    """A system has its family's colour on every page."""
    return next((value for prefix, value in _FAMILIES.items() if system.startswith(prefix)), GREY)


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
            axis.plot(interval.mean, row, "o", color=colour(system), markersize=5)
    axis.set_yticks(range(len(intervals)), list(intervals))
    axis.set_ylim(len(intervals) - 0.5, -0.5)
