"""Settings of the Information Bottleneck summarizer. `params.yaml` explains each one."""

from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from extsum.encoders.settings import Precision
from extsum.schedule import Schedule
from extsum.settings import Fraction, Settings
from extsum.text.selection import FilterName


class BottleneckSettings(Settings):
    keyphrases: PositiveInt = 10
    rake: Literal["filtered", "stock"] = "filtered"
    scoring: Literal["sum", "plogp"] = "sum"
    alpha: NonNegativeFloat = 1.0
    beta: NonNegativeFloat = 1.0
    min_words: PositiveInt = 6
    max_words: PositiveInt = 79
    filters: list[FilterName] = ["unreadable", "restating"]
    candidates: PositiveInt | None = None
    candidate_ratio: float = Field(default=2.0, ge=1)
    nsp_model: str = "google-bert/bert-base-uncased"
    nsp_precision: Precision = "auto"
    greedy_window: PositiveInt = 3
    beam_window: PositiveInt | None = 4
    beam_starts: PositiveInt = 5
    beam_width: PositiveInt = 5

    @model_validator(mode="after")
    def _lengths_are_ordered(self) -> Self:
        if self.min_words > self.max_words:
            raise ValueError("min_words is above max_words")
        return self


class CategorySettings(Settings):
    path: str
    count: PositiveInt
    papers: PositiveInt
    held_out: float = Field(gt=0, lt=0.5)
    finetune: str | None
    dropout: Fraction
    warmup_steps: NonNegativeInt
    seed: NonNegativeInt
    schedule: Schedule
