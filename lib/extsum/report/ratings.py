"""The results of the human study."""

import pandas as pd

from extsum.evaluation.intervals import bootstrap
from extsum.evaluation.ratings import CRITERIA, agreement
from extsum.report.display import Table, Text


def ratings_table(ratings: pd.DataFrame | None) -> Table | Text:
    """Means over documents of each document's mean rating, since raters of one summary are not independent."""
    if ratings is None or ratings.empty:
        return Text("No one has rated these summaries, so there are no human results.")
    frame = pd.DataFrame({"system": [*sorted(ratings.system.unique()), "agreement (Krippendorff's alpha)"]})
    for criterion in CRITERIA:
        own = ratings[ratings.criterion == criterion]
        means = {system: bootstrap(rows.groupby("document").value.mean()) for system, rows in own.groupby("system")}
        alpha = agreement([list(values) for _, values in own.groupby("item").value])
        cells = [f"{means[system]:.2f}" if system in means else "" for system in frame.system[:-1]]
        frame[criterion] = [*cells, "undefined" if pd.isna(alpha) else f"{alpha:.2f}"]
    sizes = f"Raters: {ratings.rater.nunique()}; documents: {ratings.document.nunique()}"
    return Table(frame, f"Mean ratings from 1 to 5, with 95% intervals. {sizes}.")
