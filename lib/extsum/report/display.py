"""Captioned tables and figures that display in Jupyter and export to files."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from PIL import Image

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Text(str):
    """Markdown that Jupyter displays. Never put a document's words in it."""

    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    caption: str
    folded: bool = False
    wordy: bool = False  # its cells are phrases, which may wrap

    @property
    def cells(self) -> pd.DataFrame:
        def show(value: object) -> str:
            if isinstance(value, float):
                return "" if pd.isna(value) else f"{value:,.1f}"
            return f"{value:,}" if isinstance(value, int) else str(value)

        return self.frame.map(show)

    def _repr_html_(self) -> str:
        wordy = " wordy" * self.wordy
        table = f'<div class="scroll{wordy}" tabindex="0">{self.cells.to_html(index=False, border=0)}</div>'
        if self.folded:
            return f"<details><summary>{escape(self.caption)}</summary>{table}</details>"
        return f"<figure><figcaption>{escape(self.caption)}</figcaption>{table}</figure>"

    def save(self, site: Path, name: str) -> str:
        """Write the table as CSV and LaTeX, and return it as Markdown."""
        (site / "tables").mkdir(parents=True, exist_ok=True)
        cells = self.cells
        cells.to_csv(site / "tables" / f"{name}.csv", index=False)
        latex = cells.style.hide().format(escape="latex").format_index(escape="latex", axis=1).to_latex(hrules=True)
        (site / "tables" / f"{name}.tex").write_text(latex, encoding="utf-8")
        rows = [list(cells.columns), ["---"] * cells.shape[1], *cells.to_numpy().tolist()]
        lines = ("| " + " | ".join(re.sub(r"([|<])", r"\\\1", cell) for cell in row) + " |" for row in rows)
        return "\n".join([self.caption, "", *lines])


@dataclass(frozen=True)
class Plot:
    figure: "Figure"
    caption: str

    def png(self) -> bytes:
        """With a palette, which makes it a third of the size."""
        drawn, packed = io.BytesIO(), io.BytesIO()
        self.figure.savefig(drawn, format="png", dpi=130)
        Image.open(drawn).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE).save(packed, "png")
        return packed.getvalue()

    def _repr_html_(self) -> str:
        caption, data = escape(self.caption), base64.b64encode(self.png()).decode()
        image = f'<img alt="{caption}" style="max-width:100%" src="data:image/png;base64,{data}">'
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"

    def save(self, site: Path, name: str) -> str:
        (site / "figures").mkdir(parents=True, exist_ok=True)
        (site / "figures" / f"{name}.png").write_bytes(self.png())
        return f"![{name}](figures/{name}.png)\n\n{self.caption}"


def listing(items: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
