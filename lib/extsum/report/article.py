"""Show the parts of the front page, and keep each as a file and in `README.md`."""

from dataclasses import replace
from pathlib import Path

from IPython.display import display

from extsum.report.display import Plot, Table, Text


class Article:
    def __init__(self, site: Path) -> None:
        self.site = site
        self.markdown = [
            "# Results",
            "The pipeline writes this page. Open `index.html` for a page on each stage. Brackets hold 95% intervals.",
        ]

    def add(self, part: Table | Plot | Text, name: str = "", folded: bool = False) -> None:
        display(replace(part, folded=True) if folded and isinstance(part, Table) else part)
        self.markdown.append(part if isinstance(part, Text) else part.save(self.site, name))

    def section(self, title: str, introduction: str = "") -> None:
        self.add(Text(f"## {title}\n\n{introduction}".strip()))

    def heading(self, text: str) -> None:
        self.add(Text(f"### {text}"))

    def save(self) -> None:
        (self.site / "README.md").write_text("\n\n".join(self.markdown) + "\n", encoding="utf-8")
