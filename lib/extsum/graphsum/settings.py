"""Settings of the topic models and of Topic-GraphSum. `params.yaml` explains each one."""

from typing import Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from extsum.schedule import Schedule
from extsum.settings import Fraction, Settings
from extsum.text.selection import FilterName


class TopicSettings(Settings):
    count: PositiveInt
    vocabulary: PositiveInt
    min_documents: PositiveInt
    max_document_share: Fraction
    hidden: PositiveInt
    dropout: Fraction
    passage_sentences: PositiveInt | None
    lda_iterations: PositiveInt
    sample_bags: PositiveInt
    seed: NonNegativeInt
    schedule: Schedule


class GraphSumSettings(Settings):
    encoder: Literal["vectors", "transformer", "gru"]
    transformer: str
    finetune: bool
    encoder_learning_rate: PositiveFloat
    encoder_warmup_steps: NonNegativeInt
    gradient_checkpointing: bool
    gru_width: PositiveInt
    gru_embedding: PositiveInt
    gru_vocabulary: PositiveInt
    topics: Literal["ntm", "ntm-as-printed", "lda", "none"]
    layers: NonNegativeInt
    sentence_heads: PositiveInt
    topic_heads: PositiveInt
    head_width: PositiveInt
    residual: bool
    positions: bool
    tanh: Literal["outside", "inside"]
    dropout: Fraction
    backend: Literal["auto", "dgl", "dense"]
    topic_loss_weight: NonNegativeFloat
    topic_learning_rate: PositiveFloat
    filters: list[FilterName]
    seed: NonNegativeInt
    schedule: Schedule

    @model_validator(mode="after")
    def _gru_has_two_halves(self) -> Self:
        if self.gru_width % 2:
            raise ValueError("gru_width must be even, since each direction gives half")
        return self
