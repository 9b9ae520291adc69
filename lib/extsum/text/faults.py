"""Recognise sentences that read badly out of context."""

import re
from collections.abc import Sequence
from typing import Literal

from extsum.text.tokens import STOP_WORDS, normalize

Fault = Literal["fragment", "caption", "heading", "debris", "signpost", "boilerplate"]

_FLOAT = r"(?:fig(?:ure)?s?|tables?|algorithm|appendix|eq(?:uation)?s?) ?\.? ?[(\[]? ?(?:[a-z]?\d|[ivx]+\b|\[)"
_CAPTION = re.compile(rf"^(?:{_FLOAT}[\d.]*[a-z]? ?[:.|)]|\( ?[a-f] ?\) |shown (?:is|are) )")
_SIGNPOST = re.compile(
    r"\b(?:sections?|sect? ?\.|chapter) ?(?:\d|[ivx]+\b|\[)|§"
    r"|\b(?:next|following|previous|last|this|preceding|subsequent|final) (?:sub)?sections?\b"
    r"|\b(?:rest|remainder|outline|structure|plan) of (?:this|the) (?:paper|article)\b"
    r"|\b(?:organi[sz]ed|structured|proceeds) as follows|\b(?:as follows|the following)\W*$"
    rf"|^(?:\w+ ,? ?|\w+, )?(?:(?:as )?(?:shown |seen )?in |from |see )?{_FLOAT}"
    rf"|\b(?:is|are) (?:also )?\w+ in {_FLOAT}"
)
_BOILERPLATE = re.compile(
    r"copyright holder|all rights reserved|(?:bio|med)rxiv|creative commons|international licen[sc]e"
    r"|peer-reviewed\)|author/funder|\bwe (?:would like to )?thank\b|(?:work|research) was (?:supported|funded)"
    r"|scroll down for|click here|e-mail to a friend"
)
_COMPLETE = re.compile(r"[.!?][\"')\]\d,–\[ -]*$")
_CONTINUATION = re.compile(r"[,;:)\]=]|\.(?! [a-z]{2})|(?:where|which|and|or|respectively)\b|\( \[|\d\d?[.)] \w+ing ")
_PAGE_DEBRIS = re.compile(r"\b\d+ https?:|^\w+/[\w.-]+/|\b(?:the|of|an?) [,.](?: |$)")  # footnotes, and lost formulas
_DANGLING = re.compile(
    r"(?:(?:in |for |to |with |by )?(?:this|these|those|such)"
    r"(?! (?:\w+ )?(?:paper|work|study|article|review|report|letter|research|results|findings|data) )"
    r"|it(?! is | has | was | s )|its|they|their|he|she|his|her|both|another|that|here(?! we)"
    r"|(?:a |the |our )?(?:second|third|secondly|thirdly|other|latter|former)|however|but|and|thus|hence|therefore"
    r"|instead|also|then|next|moreover|furthermore|additionally|similarly|consequently|finally"
    r"|for (?:example|instance)|in (?:addition|contrast|other|particular)|on the (?:other|contrary)|as a result"
    r"|by contrast|to (?:that|this) end|accordingly|conversely|likewise|nevertheless|nonetheless|yet|further|besides"
    r"|collectively|specifically|we also|we then|we further) "
)
_PROSE_WORD = re.compile(r"[^\W\d_]{2,}|\ba\b")
_MATHS = re.compile(r"@xmath|[=∑∏∫∈≤≥→←|{}\\^_]")


def fault(sentence: str, cased: bool = True) -> Fault | None:
    """Name what is wrong with `sentence` as a line of a summary. `cased`: its document uses capitals."""
    text = normalize(sentence).strip()
    lower = text.lower()
    prose = _PROSE_WORD.findall(lower)
    if _CAPTION.match(lower):
        return "caption"
    first = text.split(" ", 1)[0].rstrip(",")
    starts_midway = _CONTINUATION.match(text) or (cased and first.isalpha() and first.islower())
    if len(prose) < 6 or starts_midway or not _is_finished(text, prose, cased):
        return "fragment"
    if not any(word.islower() and word not in STOP_WORDS for word in _PROSE_WORD.findall(text)) and not text.isupper():
        return "heading"  # Only a Title Has Capitals Throughout.
    formulas = len(_MATHS.findall(sentence))
    if 2 * len(prose) < len(text.split()) or 6 * formulas > len(prose) or _PAGE_DEBRIS.search(sentence):
        return "debris"
    if _SIGNPOST.search(lower):
        return "signpost"
    if _BOILERPLATE.search(lower):
        return "boilerplate"
    return None


def _is_finished(text: str, prose: list[str], cased: bool) -> bool:
    """The lower-cased corpora have lost the full stops of many whole sentences."""
    could_end = not cased and len(prose) >= 15 and text[-1].isalpha() and prose[-1] not in STOP_WORDS
    return _COMPLETE.search(text[-40:]) is not None or (could_end and " . " not in text)


def dangles(sentence_words: Sequence[str]) -> bool:
    """Whether a sentence opens by pointing back at one that a summary may not have: "These", "It", "A second"."""
    return _DANGLING.match(" ".join(sentence_words[:4]) + " ") is not None
