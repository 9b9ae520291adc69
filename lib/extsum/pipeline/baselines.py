"""The systems of the baselines stage."""

import runpy
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from extsum.baselines.classic import CLASSIC, Classic
from extsum.baselines.hiporank import HipoRank, HipoRankSettings
from extsum.baselines.lead import Lead
from extsum.document import Budget
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.fingerprint import PACKAGE, fingerprint
from extsum.pipeline.predictions import Lineup
from extsum.summary import Summarizer


def baseline_systems(section: dict[str, Any], encoder: dict[str, Any], device: str) -> dict[str, Summarizer]:
    sentence_encoder = SentenceEncoder(EncoderSettings.parse(encoder), device)
    return {
        "lead": Lead(),
        "lead-3": Lead(Budget(3, "sentences")),
        **{name: Classic(name) for name in CLASSIC},
        "hiporank": HipoRank(sentence_encoder, HipoRankSettings.parse(section["hiporank"])),
    }


def own_lineup(script: Path) -> Lineup:
    """The script may import anything, so stored choices are reused only if no code at all has changed."""
    code = fingerprint(*sorted(script.parent.rglob("*.py")), *sorted(PACKAGE.rglob("*.py")))
    return partial(_own_system, script.stem, script, code)


def _own_system(name: str, script: Path, code: str, device: str) -> dict[str, Summarizer]:
    """One of the user's own methods, from a file that defines `read(document)`."""
    defined = runpy.run_path(str(script))
    if not callable(defined.get("read")):
        raise ExtsumError(f"{script} must define read(document); methods/README.md has an example")
    return {name: SimpleNamespace(read=defined["read"])}
