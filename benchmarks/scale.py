"""Time and peak memory of preparing a corpus and of one training epoch, at two corpus sizes.

python benchmarks/scale.py --sizes 850 8400 FILE.jsonl.gz...
"""

import argparse
import json
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from extsum.pipeline.params import read_params
from extsum.readers.jsonl import read_rows

PARAMS = Path(__file__).parents[1] / "params.yaml"
HELD_OUT = 10


def preparing(folder: Path) -> Callable[[], object]:
    from extsum.corpora.prepare import prepare
    from extsum.corpora.settings import CorpusSettings

    source = CorpusSettings(path=str(folder / "source"), words=200)
    return lambda: prepare(source, read_params(PARAMS).prepare, folder / "corpus", workers=1)


def training(folder: Path) -> Callable[[], object]:
    """One epoch of `graphsum`, on random sentence vectors and an untrained topic model."""
    import numpy as np

    from extsum.corpora.store import Corpus, write_vectors
    from extsum.graphsum.bags import Vocabulary
    from extsum.graphsum.topics import TopicModel
    from extsum.graphsum.training import GraphSumJob
    from extsum.storage import write_manifest

    corpus, params, random = Corpus(folder / "corpus"), read_params(PARAMS), np.random.default_rng(0)
    shards = [*corpus.shards("train"), *corpus.shards("validation")]
    fields = {"corpus": corpus.manifest["digest"], "encoder": {"model": "random"}, "width": 384, "shards": shards}
    write_manifest(folder / "vectors/vectors.json", "vector store", fields)
    for name in shards:
        sentences = sum(len(example.document) for example in corpus.read_shard(name))
        write_vectors(folder / f"vectors/{name}.safetensors", [random.random((sentences, 384), np.float32) / 11])
    vocabulary = Vocabulary.fit(islice(corpus.documents("train"), 100), params.topics.vocabulary, 2, 1)
    shape = {"kind": "ntm", "topics": params.topics.count, "hidden": params.topics.hidden, "dropout": 0.0}
    TopicModel.new(shape, vocabulary).save(folder / "topics")

    settings = params.train.defaults.override({"backend": "dense", "schedule": {"epochs": 1}})
    paths: dict[str, Any] = {name: str(folder / name) for name in ("corpus", "vectors", "topics")}
    job = GraphSumJob(name="epoch", schedule=settings.schedule, seed=0, settings=settings, words=200, **paths)
    return lambda: job.run(folder / "cache")


def measure(setup: Callable[[Path], Callable[[], object]], folder: Path) -> tuple[float, float]:
    """Processor seconds of the work, and the peak megabytes of its process (on Linux)."""
    work, started = setup(folder), time.process_time()
    work()
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--sizes", type=int, nargs=2, default=[850, 8400])
    arguments = parser.parse_args()
    for size in arguments.sizes:
        rows = chain.from_iterable(map(read_rows, arguments.files))
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "source").mkdir()
            for split, count in {"test": HELD_OUT, "validation": HELD_OUT, "train": size}.items():
                with (folder / "source" / f"{split}.jsonl").open("w") as file:
                    written = sum(1 for row in islice(rows, count) if file.write(json.dumps(row.values) + "\n"))
            for setup in (preparing, training):
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    seconds, megabytes = fresh.submit(measure, setup, folder).result()
                print(f"{setup.__name__}: {written} documents, {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
