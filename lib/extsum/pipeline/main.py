"""The command behind every stage."""

import argparse
import sys
from pathlib import Path

from extsum.errors import ExtsumError


def main() -> None:
    parser = argparse.ArgumentParser(description="Run one step of the pipeline in the current workspace.")
    parser.add_argument(
        "step", help="the name of a notebook's stage, or check, download, publish, walkthroughs, workspace or collect"
    )
    parser.add_argument("values", nargs="*", help="the corpus and model; for the last two, the profile")
    arguments = parser.parse_args()
    try:
        _run(arguments.step, arguments.values)
    except ExtsumError as error:
        sys.exit(f"ERROR: {error}")


def _run(step: str, values: list[str]) -> None:
    if step == "workspace":
        from extsum.pipeline.workspace import CHECKOUT, profile_workspace

        print(profile_workspace(*values).relative_to(CHECKOUT))
        return

    if step == "collect":
        from extsum.pipeline.publish import copy_site

        copy_site(Path("runs", *values, "reports"), Path("reports", *values))
        return

    from extsum.pipeline.params import read_params

    params = read_params(Path("params.yaml"))  # all of it, so that any stage refuses a bad setting at once
    if step in ("check", "download"):
        from extsum.pipeline.inputs import fetch_corpora, fetch_models

        fetch_corpora(params)
        if step == "download":
            fetch_models(params)
    elif step == "publish":
        from extsum.pipeline.publish import publish

        publish(params)
    elif step == "walkthroughs":
        from extsum.pipeline.walkthroughs import publish_walkthroughs

        publish_walkthroughs()
    else:
        from extsum.pipeline.runner import run_stage

        run_stage(step, dict(zip(("corpus_name", "model_name"), values, strict=False)))
