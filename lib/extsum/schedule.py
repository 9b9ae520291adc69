"""How long and how fast a model trains. Stored models record it, so it lives outside `training`."""

from pydantic import PositiveFloat, PositiveInt

from extsum.settings import Settings


class Schedule(Settings):
    epochs: PositiveInt
    batch_size: PositiveInt  # examples a step, over all processes together
    learning_rate: PositiveFloat
    patience: PositiveInt | None = None  # stop after this many epochs with no better validation score
    accumulation: PositiveInt = 1  # each process takes its share of a step in this many passes
    decay: bool = False  # lower the learning rates linearly to zero over `epochs`
    clip: PositiveFloat | None = None  # largest gradient norm of each parameter group
