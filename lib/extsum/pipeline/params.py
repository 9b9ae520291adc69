"""The schema of `params.yaml`."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, StringConstraints, model_validator

from extsum.baselines.hiporank import HipoRankSettings
from extsum.bottleneck.settings import BottleneckSettings, CategorySettings
from extsum.corpora.settings import CorpusSettings, PrepareSettings, Split
from extsum.encoders.settings import EncoderSettings
from extsum.errors import ExtsumError
from extsum.graphsum.settings import GraphSumSettings, TopicSettings
from extsum.pipeline.notebook import read_yaml
from extsum.pipeline.systems import system_names
from extsum.settings import Settings
from extsum.terms.settings import PriorSettings, SelectionSettings, TermGraphSettings
from extsum.training.settings import Compute

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][\w-]*$")]  # it names a stage and a folder
Overrides = dict[str, Any]


class Embed(EncoderSettings):
    splits: list[Split]


class Train(Settings):
    defaults: GraphSumSettings
    models: dict[Name, Overrides]


class Ablations(Settings):
    seeds: PositiveInt
    seeds_by_corpus: dict[Name, PositiveInt]
    variants: dict[Name, Overrides]


class Bottleneck(Settings):
    search_documents: PositiveInt | None
    method: BottleneckSettings


class Baselines(Settings):
    hiporank: HipoRankSettings


class Terms(Settings):
    prior: PriorSettings
    network: TermGraphSettings
    selection: SelectionSettings
    start: str | None


class PoolEntry(Settings):
    path: str
    repeats: PositiveInt = 1
    train_files: list[str] = Field(default_factory=list)


class Pool(Settings):
    shard_size: PositiveInt
    corpora: dict[Name, PoolEntry]


class Pooled(Settings):
    network: Overrides


class Anatomy(Settings):
    seeds: PositiveInt
    documents: PositiveInt
    training_shares: list[Annotated[float, Field(gt=0, lt=1)]]
    budget_factors: list[PositiveFloat]


class Evaluate(Settings):
    sentences: PositiveInt


class Positions(Settings):
    documents: PositiveInt
    search: Overrides


class Study(Settings):
    documents: PositiveInt
    systems: list[Name]
    seed: NonNegativeInt


class Params(Settings):
    corpora: dict[Name, CorpusSettings]
    compute: Compute
    prepare: PrepareSettings
    embed: Embed
    topics: TopicSettings
    train: Train
    ablations: Ablations
    categories: CategorySettings
    bottleneck: Bottleneck
    baselines: Baselines
    terms: Terms
    pool: Pool
    pooled: Pooled
    anatomy: Anatomy
    evaluate: Evaluate
    positions: Positions
    study: Study

    def graphsum_settings(self) -> dict[str, GraphSumSettings]:
        """Every model and ablation, with its overrides applied."""
        train = self.train
        models = {name: train.defaults.override(own, f"train.models.{name}") for name, own in train.models.items()}
        variants = self.ablations.variants.items()
        return models | {name: models["graphsum"].override(own, f"ablations.variants.{name}") for name, own in variants}

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        if not self.corpora:
            raise ValueError("corpora is empty")
        if "graphsum" not in self.train.models:
            raise ValueError("train.models needs graphsum, on which the ablations and analyses build")
        models = self.graphsum_settings().values()
        self.bottleneck.method.override(self.positions.search, "positions.search")
        self.terms.network.override(self.pooled.network, "pooled.network")
        if unknown := set(self.pool.corpora) - set(self.corpora):
            raise ValueError(f"pool.corpora.{min(unknown)} is not a corpus")
        needed = {"train", "validation", "test"} if any(one.encoder == "vectors" for one in models) else {"test"}
        if missing := needed - set(self.embed.splits):
            raise ValueError(f"embed.splits needs {', '.join(sorted(missing))}")
        if self.prepare.test_share == 0 or self.prepare.test_share + self.prepare.validation_share > 1:
            raise ValueError("prepare.test_share must be above 0, and with validation_share at most 1")
        if unknown := set(self.ablations.seeds_by_corpus) - set(self.corpora):
            raise ValueError(f"ablations.seeds_by_corpus.{min(unknown)} is not a corpus")
        systems = system_names(self.model_dump())
        if twice := {name for name in systems if systems.count(name) > 1}:
            raise ValueError(f"two systems are named {min(twice)}")
        if unknown := set(self.study.systems) - set(systems):
            raise ValueError(f"study.systems has {min(unknown)}, which is not a system")
        if self.study.documents > (self.bottleneck.search_documents or self.study.documents):
            raise ValueError("study.documents is above bottleneck.search_documents")
        return self


def read_params(path: Path) -> Params:
    values = read_yaml(path)
    try:
        return Params.parse(values)
    except ExtsumError as error:
        raise ExtsumError(f"{path}: {error}") from None
