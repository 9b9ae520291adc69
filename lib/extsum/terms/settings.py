"""Settings of `termprior`, `termgraph` and their decoder. `params.yaml` explains each one."""

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from extsum.schedule import Schedule
from extsum.settings import Fraction, Settings
from extsum.text.selection import FilterName


class DecoderSettings(Settings):
    bigram_weight: NonNegativeFloat = 2.0
    sentence_cost: NonNegativeFloat = 2.0
    dangling_discount: Fraction = 0.05
    filters: list[FilterName] = ["unreadable", "restating", "dangling"]


class PriorSettings(Settings):
    floor: PositiveFloat = 0.2
    opening: PositiveFloat = 0.12
    closing: PositiveFloat = 0.1
    news_opening: PositiveFloat = 4.0
    own_work: PositiveFloat = 2.0
    claim: PositiveFloat = 2.0
    citation: PositiveFloat = 0.35
    title_bonus: NonNegativeFloat = 1.0
    decoder: DecoderSettings = DecoderSettings(bigram_weight=1.5)


class SelectionSettings(Settings):
    """How a trained network's forecasts become a summary. Changing these retrains nothing."""

    cover: bool = True
    sentence_weight: NonNegativeFloat = 0.0
    aspect_weight: NonNegativeFloat = 0.0
    decoder: DecoderSettings = DecoderSettings()


class TermGraphSettings(Settings):
    width: PositiveInt
    gates: PositiveInt
    embedding: PositiveInt
    embedded_stems: PositiveInt
    known_stems: PositiveInt
    bigram_buckets: PositiveInt
    rounds: PositiveInt
    term_nodes: bool
    structure: bool
    word_dropout: Fraction
    structure_dropout: Fraction
    marks: bool
    muon: bool
    seed: NonNegativeInt
    schedule: Schedule
