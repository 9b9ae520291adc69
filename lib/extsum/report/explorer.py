"""The data of the explorer page: what each system chose from a few papers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from extsum.corpora.store import Example
from extsum.evaluation.rouge import rouge_n, rouge_tokens
from extsum.report.theme import colour
from extsum.text.tokens import content_words, words

_PAPERS = 20


def explorer_papers(
    corpus: str, chosen: Iterable[tuple[Example, Mapping[str, Sequence[int]]]], systems: Sequence[str]
) -> list[dict[str, Any]]:
    """The first test documents, which are the ones that every system runs on."""
    return [_paper(corpus, example, found, systems) for example, found in islice(chosen, _PAPERS)]


def _paper(corpus: str, example: Example, found: Mapping[str, Sequence[int]], systems: Sequence[str]) -> dict[str, Any]:
    document, used = example.document, sorted(set().union(*found.values()))
    wanted = {tuple(rouge_tokens(word)) for word in words(" ".join(example.reference))}
    shown = {word for index in used for word in content_words(document.texts[index])}

    def choice(system: str) -> dict[str, Any]:
        scores = rouge_n([document.texts[index] for index in found[system]], example.reference)
        note = f"{sum(document.lengths[index] for index in found[system])} words"
        note += f"; ROUGE-1 {scores['rouge1']:.1f}, ROUGE-2 {scores['rouge2']:.1f}" * bool(example.reference)
        return {"indices": found[system], "note": note, "colour": colour(system)}

    return {
        "title": f"{document.title or document.id} ({corpus})",
        "reference": " ".join(example.reference),
        "length": len(document),
        "sentences": {index: [document.texts[index], document.heading(index)] for index in used},
        "shared": sorted(word for word in shown if tuple(rouge_tokens(word)) in wanted),
        "systems": {system: choice(system) for system in systems if system in found},
    }
