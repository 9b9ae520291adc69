"""Where in a document a sentence lies."""

import re

from extsum.document import Document

_KINDS = {
    "introduction": r"introduc|motivation",
    "conclusion": r"conclu|summary|future|outlook",
    "related work": r"related|previous work|prior work|background|literature",
    "discussion": r"discussion|limitation",
    "results": r"result|experiment|evaluat|analys|finding|ablation|comparison|performance",
    "method": r"method|model|approach|material|algorithm|data|framework|system|training|feature|setup|case",
}
SECTION_KINDS = ("introduction", "related work", "method", "results", "discussion", "conclusion", "other")


def section_kind(heading: str) -> str:
    """One of `SECTION_KINDS`, by the words of the heading."""
    return next((kind for kind, cue in _KINDS.items() if re.search(cue, heading.lower())), "other")


def relative_position(document: Document, index: int) -> float:
    """Between 0 and 1, and uniform for a sentence picked at random."""
    return (index + 0.5) / len(document)
