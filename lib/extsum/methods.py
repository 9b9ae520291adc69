"""The one table of method names. Each method is imported, and its model loaded, only when it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from extsum.document import Budget, Document
from extsum.errors import ExtsumError
from extsum.summary import Selector, Summarizer

DEFAULT_METHOD = "termgraph"
MAX_PAIRWISE_SENTENCES = 2000
_PAIRWISE = ("lexrank", "textrank", "lsa", "sumbasic", "graphsum-no-ntm")


@dataclass(frozen=True)
class _Pairwise:
    """A method that compares every sentence with every other, and would take hours on a book."""

    name: str
    summarizer: Summarizer

    def read(self, document: Document) -> Selector:
        if len(document) > MAX_PAIRWISE_SENTENCES:
            raise ExtsumError(
                f"{document.id} has {len(document):,} sentences, and the limit of {self.name} is "
                f"{MAX_PAIRWISE_SENTENCES:,}: use {DEFAULT_METHOD}"
            )
        return self.summarizer.read(document)


def _termgraph(model: Path | None) -> Summarizer:
    from extsum.terms.model import SHIPPED, TermGraph

    return TermGraph.load(model or SHIPPED)


def _termprior(model: None) -> Summarizer:
    from extsum.terms.prior import TermPrior
    from extsum.terms.settings import PriorSettings

    return TermPrior(PriorSettings())


def _lead(fixed: Budget | None, model: None) -> Summarizer:
    from extsum.baselines.lead import Lead

    return Lead(fixed)


def _classic(name: str, model: None) -> Summarizer:
    from extsum.baselines.classic import Classic

    return Classic(name)


def _hiporank(model: None) -> Summarizer:
    from extsum.baselines.hiporank import HipoRank, HipoRankSettings
    from extsum.encoders.sentence import SentenceEncoder
    from extsum.encoders.settings import EncoderSettings

    return HipoRank(SentenceEncoder(EncoderSettings()), HipoRankSettings())


def _bottleneck(name: str, model: Path | None) -> Summarizer:
    from extsum.bottleneck.classifier import CategoryClassifier
    from extsum.bottleneck.settings import BottleneckSettings
    from extsum.bottleneck.summarizer import Fluency, variant
    from extsum.encoders.sentence import SentenceEncoder
    from extsum.encoders.settings import EncoderSettings

    settings, encoder, classifier = BottleneckSettings(), SentenceEncoder(EncoderSettings()), None
    if name == "ib-multiview":
        classifier = CategoryClassifier.load(model) if model else CategoryClassifier.from_names(encoder)
    return variant(name, settings, encoder, Fluency(settings), classifier)


def _graphsum(name: str, model: Path | None) -> Summarizer:
    if model is None:
        trained = name in ("graphsum", "graphsum-gru")
        where = f"data/train/aclsum/{name}/model" if trained else f"data/ablations/aclsum/models/{name}-0"
        raise ExtsumError(f"{name} needs a trained model: run the pipeline (`make repro`), then give --model {where}")
    from extsum.graphsum.model import GraphSum

    return GraphSum.load(model)


_GRAPHSUM = [f"graphsum{variant}" for variant in ("", "-gru", "-no-ntm", "-no-gat", "-lda", "-as-printed")]
_BOTTLENECK = ("ib-keywords", "ib-greedy", "ib-beam", "ib-multiview")
USES_TORCH = ("hiporank", *_BOTTLENECK, *_GRAPHSUM)  # one copy of such a model keeps all the cores busy
_TAKES_A_MODEL = ("termgraph", "ib-multiview", *_GRAPHSUM)
METHODS: dict[str, Callable[..., Summarizer]] = {
    "termgraph": _termgraph,
    "termprior": _termprior,
    "lead": partial(_lead, None),
    "lead-3": partial(_lead, Budget(3, "sentences")),
    **{name: partial(_classic, name) for name in ("lexrank", "textrank", "lsa", "sumbasic")},
    "hiporank": _hiporank,
    **{name: partial(_bottleneck, name) for name in _BOTTLENECK},
    **{name: partial(_graphsum, name) for name in _GRAPHSUM},
}


def load_method(name: str = DEFAULT_METHOD, model: str | Path | None = None) -> Summarizer:
    """The summarizer called `name`, with the trained model in the folder `model` if it takes one."""
    if name not in METHODS:
        raise ExtsumError(f"there is no method {name!r}; the methods are {', '.join(METHODS)}")
    if model is None:
        return _load(name, None, 0)
    if name not in _TAKES_A_MODEL:
        raise ExtsumError(f"{name} takes no model; those that do are {', '.join(_TAKES_A_MODEL)}")
    weights = Path(model, "weights.safetensors")
    return _load(name, Path(model).absolute(), weights.stat().st_mtime_ns if weights.exists() else 0)


@lru_cache(maxsize=8)
def _load(name: str, model: Path | None, written: int) -> Summarizer:
    """`written` is there so that a retrained model is loaded anew."""
    summarizer = METHODS[name](model)
    return _Pairwise(name, summarizer) if name in _PAIRWISE else summarizer
