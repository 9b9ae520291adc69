"""Stream a corpus from its source into the store, counting everything that is set aside."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from extsum.corpora.files import Records
from extsum.corpora.labels import Labelled, label
from extsum.corpora.settings import SPLITS, CorpusSettings, PrepareSettings, Split
from extsum.corpora.sources import read_corpus
from extsum.corpora.store import Corpus, Example, write_shard
from extsum.errors import ExtsumError
from extsum.progress import progress
from extsum.readers.record import Record, sentences_of
from extsum.storage import atomically, write_manifest

_RECORDS_A_WORKER = 100  # held in memory at once
_IDS_SHOWN = 10


def prepare(source: CorpusSettings, settings: PrepareSettings, folder: Path, workers: int | None = None) -> Corpus:
    """Split, label and store a corpus. A source's own splits stay whole, but for what cannot be used."""
    has_references = any(sentences_of(record.summary) for _, record in read_corpus(source))
    findings: defaultdict[str, list[str]] = defaultdict(list)
    first_seen: dict[bytes, Split] = {}
    with atomically(folder) as draft:
        writer = _Writer(draft, settings.shard_size)
        records = _assign(read_corpus(source), source, settings, has_references, findings)
        for split, published, labelled in progress(_label_all(records, workers), "prepare", unit=" documents"):
            example = labelled.example
            twin = first_seen.get(labelled.body_digest)
            unusable = {
                "empty body": not example.document,
                "no reference": has_references and not example.reference,
            }
            suspect = {
                "duplicate across splits": twin not in (None, split),
                "duplicate within a split": twin == split,
                "reference repeated in the body": labelled.repeats_reference,
            }
            faults = [name for name, found in unusable.items() if found][:1]
            kept = not faults
            if kept:
                faults = [name for name, found in suspect.items() if found]
                kept = published or not has_references or not faults
            for fault in faults:
                findings[f"{fault}: {'kept' if kept else 'set aside'}"].append(example.document.id)
            if kept:
                first_seen.setdefault(labelled.body_digest, split)
                writer.add(split, example)
        manifest = writer.finish()
        if not manifest["shards"]["test"]:
            counts = "".join(f"; {len(ids)} {name}" for name, ids in findings.items())
            raise ExtsumError(f"{source.path} gives no test documents: add a test file or more documents{counts}")
        found = {name: {"documents": len(ids), "first_ids": ids[:_IDS_SHOWN]} for name, ids in findings.items()}
        fields = {"has_references": has_references, "findings": found, **manifest}
        write_manifest(draft / "corpus.json", "prepared corpus", fields)
    return Corpus(folder)


def seeded_split(document_id: str, settings: PrepareSettings) -> Split:
    """Depends on the id alone, so adding documents moves none of the others."""
    digest = hashlib.sha256(f"{settings.split_seed}:{document_id}".encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    if draw < settings.test_share:
        return "test"
    return "validation" if draw < settings.test_share + settings.validation_share else "train"


def _assign(
    records: Records,
    source: CorpusSettings,
    settings: PrepareSettings,
    has_references: bool,
    findings: defaultdict[str, list[str]],
) -> Iterator[tuple[Split, bool, Record]]:
    """Yield each record's split, and whether the source chose it."""
    taken: Counter[Split] = Counter()
    for given, record in records:
        # With nothing to train on or to score, every document is one to summarize.
        split = (given or seeded_split(record.id, settings)) if has_references else "test"
        taken[split] += 1
        if taken[split] > source.limits.get(split, taken[split]):
            findings[f"past the limit on {split} documents: set aside"].append(record.id)
        else:
            yield split, given is not None, record


def _label_all(
    records: Iterator[tuple[Split, bool, Record]], workers: int | None
) -> Iterator[tuple[Split, bool, Labelled]]:
    workers = workers or cpu_count()
    with Parallel(workers, batch_size=10) as parallel:
        while chunk := list(islice(records, workers * _RECORDS_A_WORKER)):
            labelled = parallel(delayed(label)(record) for _, _, record in chunk)
            yield from ((split, given, one) for (split, given, _), one in zip(chunk, labelled, strict=True))


class _Writer:
    """Fills the shards of each split and keeps their statistics."""

    def __init__(self, folder: Path, shard_size: int) -> None:
        folder.mkdir()
        self.folder, self.shard_size = folder, shard_size
        self.pending: dict[Split, list[Example]] = {split: [] for split in SPLITS}
        self.shards: dict[Split, dict[str, int]] = {split: {} for split in SPLITS}
        self.totals: dict[Split, Counter[str]] = {split: Counter() for split in SPLITS}
        self.ids: set[tuple[Split, str]] = set()
        self.digest = hashlib.sha256()

    def add(self, split: Split, example: Example) -> None:
        document = example.document
        if (split, document.id) in self.ids:
            raise ExtsumError(f"two {split} documents have the id {document.id!r}; ids must differ")
        self.ids.add((split, document.id))
        self.totals[split].update(
            documents=1,
            sentences=len(document),
            words=sum(document.lengths),
            reference_words=len(" ".join(example.reference).split()),
            oracle_sentences=len(example.oracle),
            sectioned=int(len(document.sections) > 1),
        )
        self.pending[split].append(example)
        if len(self.pending[split]) == self.shard_size:
            self._flush(split)

    def _flush(self, split: Split) -> None:
        name = f"{split}-{len(self.shards[split]):05d}"
        write_shard(self.folder / f"{name}.parquet", self.pending[split])
        self.digest.update(name.encode() + (self.folder / f"{name}.parquet").read_bytes())
        self.shards[split][name] = len(self.pending[split])
        self.pending[split] = []

    def finish(self) -> dict:
        for split in SPLITS:
            if self.pending[split]:
                self._flush(split)
        return {"digest": self.digest.hexdigest()[:16], "totals": self.totals, "shards": self.shards}
