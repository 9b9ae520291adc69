import json
import re

import pytest
from conftest import ROOT, run
from ruamel.yaml import YAML

from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.workspace import profile_params

PAGES = [ROOT / "README.md", ROOT / "methods/README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(code, {})
    for settings in re.findall(r"```yaml\n(.*?)```", text, re.S):
        base = read_yaml(ROOT / "profiles/paper.yaml") if page.name == "gpus.md" else {}
        profile_params(base, YAML(typ="safe").load(settings))
    links = re.findall(r"]\(([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_committed_reports_are_small():
    listed = run("git", "ls-files", "-z", "reports").stdout.split("\0")[:-1]
    assert 0 < sum((ROOT / name).stat().st_size for name in listed) < 15_000_000


def test_the_readme_quotes_the_metrics():
    metrics = json.loads((ROOT / "reports/samples/metrics.json").read_text())
    metrics |= json.loads((ROOT / "reports/metrics.json").read_text())
    rows = re.findall(r"^\| `([\w-]+)`[^|]*\|(.*)\|$", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)
    assert len(rows) > 5
    for system, cells in rows:
        expected = [f"{own[system]['rouge1']:.1f} / {own[system]['rouge2']:.1f}" for own in metrics.values()]
        assert [cell.strip() for cell in cells.split("|")] == expected
