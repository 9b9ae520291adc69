"""Compute the frozen sentence vectors once, for every method that reads them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from safetensors import safe_open

from extsum.corpora.store import Corpus, write_vectors
from extsum.devices import choose_device, inference_dtype
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.fingerprint import code_of, fingerprint
from extsum.pipeline.shards import process_shards
from extsum.progress import progress
from extsum.storage import write_manifest
from extsum.training.settings import Compute


def encoder_settings(section: Mapping[str, Any]) -> EncoderSettings:
    return EncoderSettings.parse({name: value for name, value in section.items() if name != "splits"})


def embed(corpus: Corpus, section: Mapping[str, Any], compute: Compute, output: Path, cache: Path) -> Corpus:
    """Returns the corpus with its vectors attached."""
    settings = encoder_settings(section)
    dtype = str(inference_dtype(settings.precision, choose_device(compute.device))).removeprefix("torch.")
    key = fingerprint(corpus.identity, settings.model, dtype, code_of(SentenceEncoder.__module__))
    shards = [name for split in section["splits"] for name in corpus.shards(split)]
    worker = partial(_writer, corpus, settings)
    process_shards(worker, shards, ".safetensors", cache / f"vectors-{key}", output, compute.device, compute.processes)
    with safe_open(output / f"{shards[0]}.safetensors", "np") as file:
        width = file.get_slice("vectors").get_shape()[1]
    fields = {
        "corpus": corpus.manifest["digest"],
        "key": key,
        "encoder": settings.model_dump(),
        "dtype": dtype,
    }
    write_manifest(output / "vectors.json", "vector store", fields | {"width": width, "shards": shards})
    return Corpus(corpus.folder, output)


def _writer(corpus: Corpus, settings: EncoderSettings, device: str) -> Callable[[str, Path], None]:
    encoder = SentenceEncoder(settings, device)

    def write(shard: str, path: Path) -> None:
        examples = progress(corpus.read_shard(shard), f"embed {shard}")
        write_vectors(path, [encoder.sentence_vectors(example.document) for example in examples])

    return write
