"""Score anyone's system beside ours, on the same documents."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import fmean

from extsum.api import budget_of
from extsum.corpora.files import split_files
from extsum.document import Budget, Document
from extsum.errors import ExtsumError
from extsum.evaluation.intervals import Interval, bootstrap
from extsum.evaluation.rouge import METRICS, rouge
from extsum.methods import DEFAULT_METHOD, METHODS, load_method
from extsum.progress import progress
from extsum.readers.jsonl import Fields, read_rows, to_record
from extsum.readers.record import sentences_of
from extsum.summary import Summary

# A function of the document, a JSON Lines file of {id, summary}, or the name of one of our methods.
System = Callable[[Document], str | Sequence[str] | Summary] | str | os.PathLike[str]


@dataclass(frozen=True)
class Evaluation:
    """`scores[system][metric]` has one value a document. The first system is the one under test."""

    ids: list[str]
    scores: Mapping[str, Mapping[str, list[float]]]

    def mean(self, system: str, metric: str = "rouge1") -> Interval:
        return bootstrap(self.scores[system][metric])

    def lead_over(self, other: str, metric: str = "rouge1") -> Interval:
        """The first system minus `other`, paired by document."""
        own = next(iter(self.scores.values()))[metric]
        return bootstrap([mine - theirs for mine, theirs in zip(own, self.scores[other][metric], strict=True)])

    def __str__(self) -> str:
        first, *others = self.scores
        rows = [[f"{len(self.ids)} documents", *METRICS, "words"]]
        for name, own in self.scores.items():
            rows.append([name, *(str(self.mean(name, metric)) for metric in METRICS), f"{fmean(own['words']):.0f}"])
        rows += [
            [f"{first} minus {name}", *(f"{self.lead_over(name, one):+.1f}" for one in METRICS), ""] for name in others
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def evaluate(
    system: System,
    corpus: str | os.PathLike[str],
    against: System | Sequence[System] = DEFAULT_METHOD,
    *,
    words: int | None = None,
    sentences: int | None = None,
) -> Evaluation:
    """Score `system`, and each of `against`, on the test documents of `corpus`.

    `corpus` is a JSON Lines file with summaries, a folder with a `test` file, or a prepared corpus.
    The budget applies to our methods. A system's function is given the document and never the reference.
    """
    budget, examples = budget_of(words, sentences), list(_test_examples(Path(corpus)))
    ids = [document.id for document, _ in examples]
    if len(set(ids)) < len(ids):
        raise ExtsumError(f"{corpus} uses an id twice, so summaries cannot be matched to its documents")
    systems = [system, *([against] if isinstance(against, str) or not isinstance(against, Sequence) else against)]
    functions: dict[str, Callable[[Document], object]] = {}
    for one in systems:
        name = getattr(one, "__name__", "system") if callable(one) else Path(one).stem
        functions[name if name not in functions else f"{name} ({len(functions) + 1})"] = _function(one, ids, budget)

    scores: dict[str, dict[str, list[float]]] = {name: {} for name in functions}
    for document, reference in progress(examples, "evaluate"):
        for name, function in functions.items():
            summary = _sentences(function(document), name)
            for metric, value in (rouge(summary, reference) | {"words": len(" ".join(summary).split())}).items():
                scores[name].setdefault(metric, []).append(value)
    return Evaluation(ids, scores)


def _test_examples(path: Path) -> Iterator[tuple[Document, list[str]]]:
    if not path.exists():
        raise ExtsumError(f"{path}: no such file or folder")
    if (path / "corpus.json").exists():
        from extsum.corpora.store import Corpus

        pairs = [(example.document, example.reference) for example in Corpus(path).examples("test")]
    else:
        files = [file for split, file in split_files(path, (".jsonl", ".jsonl.gz")) if split in ("test", None)]
        records = (to_record(row, Fields()) for file in files for row in read_rows(file))
        pairs = [(record.document(), sentences_of(record.summary)) for record in records]
    if not pairs:
        raise ExtsumError(f"{path} has no test documents")
    for document, reference in pairs:
        if not (document and reference):
            raise ExtsumError(f"{path}: document {document.id!r} has no {'summary' if document else 'text'}")
        yield document, reference


def _function(system: System, ids: list[str], budget: Budget) -> Callable[[Document], object]:
    if callable(system):
        return system
    if isinstance(system, str) and system in METHODS:
        summarizer = load_method(system)
        return lambda document: summarizer.read(document)(budget)
    if not Path(system).is_file():
        raise ExtsumError(f"{system} is neither a file nor a method; the methods are {', '.join(METHODS)}")
    summaries = {}
    for row in read_rows(Path(system)):
        if (document_id := row.string("id")) in summaries:
            raise ExtsumError(f"{row.place}: a second summary of {document_id!r}")
        summaries[document_id] = row.text("sentences" if "indices" in row.values else "summary")  # as we print them
    if missing := [document_id for document_id in ids if document_id not in summaries]:
        raise ExtsumError(
            f"{system} has no summary of {len(missing)} of the {len(ids)} documents, first {missing[0]!r}"
        )
    return lambda document: summaries[document.id]


def _sentences(summary: object, name: str) -> list[str]:
    if isinstance(summary, Summary):
        return summary.sentences
    if isinstance(summary, str):
        return sentences_of(summary)
    if isinstance(summary, Sequence) and all(isinstance(sentence, str) for sentence in summary):
        return sentences_of(list(summary))
    raise ExtsumError(f"{name} returned {summary!r:.60}, not a text, a list of sentences or a Summary")
