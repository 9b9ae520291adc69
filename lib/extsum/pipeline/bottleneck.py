"""The systems of the bottleneck stage."""

from pathlib import Path
from typing import Any

from extsum.bottleneck.classifier import CategoryClassifier
from extsum.bottleneck.settings import BottleneckSettings
from extsum.bottleneck.summarizer import Bottleneck, Fluency, variant
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings


def bottleneck_systems(
    names: list[str], method: dict[str, Any], encoder: dict[str, Any], classifier: Path | None, device: str
) -> dict[str, Bottleneck]:
    """They share one encoder, one BERT and its scores."""
    settings, sentence_encoder = (
        BottleneckSettings.parse(method),
        SentenceEncoder(EncoderSettings.parse(encoder), device),
    )
    fluency = Fluency(settings, device)
    categories = CategoryClassifier.load(classifier, device) if classifier else None
    return {name: variant(name, settings, sentence_encoder, fluency, categories) for name in names}
