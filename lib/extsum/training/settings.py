"""Where and how training runs."""

from typing import Literal

from pydantic import NonNegativeFloat, PositiveInt

from extsum.settings import Settings


class Compute(Settings):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"  # of training; auto is bfloat16 on a GPU
    processes: PositiveInt = 1
    torchrun: list[str] = []
    launcher: list[str] = []
    checkpoint_seconds: NonNegativeFloat = 60

    @property
    def distributed(self) -> bool:
        return self.processes > 1 or bool(self.torchrun or self.launcher)
