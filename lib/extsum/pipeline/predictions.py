"""Each system writes the sentences that it chose to files of one form, and later stages read them all."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from extsum.corpora.store import Corpus, Example
from extsum.document import Budget
from extsum.fingerprint import code_of, fingerprint
from extsum.pipeline.notebook import CACHE, folder
from extsum.pipeline.shards import process_shards
from extsum.progress import progress
from extsum.summary import Summarizer

# A partial whose arguments are JSON values or paths. Called with a device, it builds systems by name.
Lineup = partial[Any]


class Choice(NamedTuple):
    system: str
    run: int  # which of several seeds
    unit: str  # of the budget: words or sentences
    indices: list[int]


def open_corpus(name: str, vectors: bool = False) -> Corpus:
    return Corpus(folder("prepare", name), folder("embed", name) if vectors else None)


def extract(
    lineup: Lineup,
    corpus: Corpus,
    budgets: Sequence[Budget],
    output: Path,
    device: str = "cpu",
    processes: int = 1,
    documents: int | None = None,
    run: int = 0,
) -> None:
    """Run systems on the first `documents` test documents. They are handed no reference and no label."""
    sizes = corpus.shards("test")
    before = accumulate(sizes.values(), initial=0)
    wanted = documents or corpus.size("test")
    counts = {name: min(sizes[name], wanted - at) for name, at in zip(sizes, before, strict=False) if at < wanted}
    code = [code_of(__name__), code_of(lineup.func.__module__), lineup.func.__name__]
    key = fingerprint(corpus.identity, code, [str(budget) for budget in budgets], wanted, run, device, *lineup.args)
    worker = partial(_writer, lineup, corpus, budgets, counts, run)
    process_shards(worker, list(counts), ".parquet", CACHE / f"predictions-{key}", output, device, processes)


def _writer(
    lineup: Lineup,
    corpus: Corpus,
    budgets: Sequence[Budget],
    counts: Mapping[str, int],
    run: int,
    device: str,
) -> Callable[[str, Path], None]:
    systems: Mapping[str, Summarizer] = lineup(device)

    def write(shard: str, path: Path) -> None:
        rows: list[dict[str, Any]] = []
        for example in progress(corpus.read_shard(shard)[: counts[shard]], f"{next(iter(systems))}... {shard}"):
            document = example.document
            for name, system in systems.items():
                select = system.read(document)
                choices = (Choice(name, run, budget.unit, select(budget).indices) for budget in budgets)
                rows += [{"id": document.id, **choice._asdict()} for choice in choices]
        pq.write_table(pa.Table.from_pylist(rows), path)

    return write


def shard_choices(corpus: Corpus, predictions: Path, shard: str) -> Iterator[tuple[Example, list[Choice]]]:
    """Each example with what every system under `predictions` chose, the oracle among them."""
    found = defaultdict(list)
    for path in sorted(predictions.rglob(f"{shard}.parquet")):
        for row in pq.ParquetFile(path).read().to_pylist():
            document_id = row.pop("id")
            found[document_id].append(Choice(**row))
    for example in corpus.read_shard(shard):
        oracle = [Choice("oracle", 0, unit, example.oracle) for unit in ("words", "sentences") if example.reference]
        yield example, oracle + found[example.document.id]


def choices(corpus: Corpus, predictions: Path, unit: str = "words") -> Iterator[tuple[Example, dict[str, list[int]]]]:
    """Each test example with the first run of each system, at the budget in `unit`."""
    for shard in corpus.shards("test"):
        for example, found in shard_choices(corpus, predictions, shard):
            yield example, {one.system: one.indices for one in found if one.unit == unit and one.run == 0}
