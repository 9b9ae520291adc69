"""Settings of the frozen sentence encoder."""

from typing import Literal

from extsum.settings import Settings

Precision = Literal["auto", "float32", "bfloat16"]


class EncoderSettings(Settings):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    precision: Precision = "auto"
