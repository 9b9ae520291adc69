"""The program that `torchrun` starts in each process."""

import sys
from pathlib import Path
from pkgutil import resolve_name

import torch

from extsum.storage import read_json


def main(folder: Path) -> None:
    stored = read_json(folder / "job.json")
    try:
        resolve_name(stored["class"]).parse(stored["job"]).fit_in(folder)
    except Exception as error:
        (folder / "failure.txt").write_text(str(error), encoding="utf-8")  # torchrun reports only the status
        raise
    if torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
