"""What a corpus is made of."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from extsum.corpora.store import Example
from extsum.document import Document
from extsum.report.display import Plot, Table, Text
from extsum.report.theme import BLUE, panels

_SAMPLE = 2000


def split_table(manifest: Mapping[str, Any]) -> Table:
    rows = [
        {"split": split, "documents": totals["documents"]}
        | {
            name.replace("_", " "): totals[name] / totals["documents"]
            for name in totals
            if name not in ("documents", "sectioned")
        }
        | {"with sections (%)": 100 * totals["sectioned"] / totals["documents"]}
        for split, totals in manifest["totals"].items()
        if totals
    ]
    return Table(pd.DataFrame(rows), "The size of each split, and the means of its documents.")


def findings_table(manifest: Mapping[str, Any]) -> Table | Text:
    rows = [
        (name, found["documents"], ", ".join(found["first_ids"][:3])) for name, found in manifest["findings"].items()
    ]
    if not rows:
        return Text("No document is empty or duplicated, none repeats its reference, and none was set aside.")
    caption = "Documents that are unusable or suspect, and what became of them. No other kind was found."
    return Table(pd.DataFrame(rows, columns=["finding", "documents", "first ids"]), caption)


def length_plot(examples: Iterable[Example], budget: int) -> Plot:
    lengths = np.array(
        [(sum(one.document.lengths), len(" ".join(one.reference).split())) for one in islice(examples, _SAMPLE)]
    )
    figure, axes = panels(2, 2, 2.4)
    for axis, values, name in zip(axes, lengths.T, ("body", "reference"), strict=True):
        axis.hist(values, bins=25, color=BLUE)
        axis.set(xlabel=f"words in the {name}", ylabel="documents")
    axes[1].axvline(budget, color="black", linestyle="--")
    body, reference = np.median(lengths, axis=0)
    return Plot(
        figure,
        f"Lengths of {len(lengths):,} test documents. The median body has {body:,.0f} words and the median "
        f"reference {reference:.0f}; the dashed line is the budget, {budget}.",
    )


def similarity_plot(document: Document, vectors: np.ndarray) -> Plot:
    figure, (axis,) = panels(1, 1, 4.2)
    cosines = vectors @ vectors.T
    figure.colorbar(axis.imshow(cosines, cmap="cividis", vmin=0, vmax=1), label="cosine")
    for section in document.sections[1:]:
        axis.axhline(section.start - 0.5, color="white", linewidth=0.4)
        axis.axvline(section.start - 0.5, color="white", linewidth=0.4)
    axis.set(xlabel="sentence", ylabel="sentence")
    axis.grid(False)
    return Plot(
        figure,
        f"Similarity between the sentences of document {document.id}. White lines divide its sections.",
    )
