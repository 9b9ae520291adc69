import sys

import pytest
from conftest import ROOT, run

from extsum.pipeline.workspace import build_workspace

pytestmark = pytest.mark.slow


def test_after_one_download_they_run_offline_with_no_pipeline_and_no_dgl(tmp_path):
    workspace = build_workspace(tmp_path / "work")
    run(sys.executable, "lib/stage.py", "download", cwd=workspace)
    (tmp_path / "dgl.py").write_text("raise ImportError('DGL is not installed')")
    done = run(
        sys.executable, "lib/stage.py", "walkthroughs", cwd=workspace, HF_HUB_OFFLINE="1", PYTHONPATH=str(tmp_path)
    )
    assert "Warning" not in done.output

    pages = sorted((workspace / "reports/walkthroughs").iterdir())
    assert len(pages) == 6
    for page in pages:
        text = page.read_text(encoding="utf-8")
        assert text.count("<summary>Solution</summary>") == 2
        assert "<math" in text
        assert "<img" in text
        assert not any(word in text for word in (str(tmp_path), str(ROOT), "$$", ".ipynb"))
