"""Split scientific and news text into sentences, whether cased, lower-cased or tokenized."""

import re

# A full stop after these never ends a sentence.
_NEVER_FINAL = frozenset(
    """e.g i.e eg ie cf vs viz approx ca mr mrs ms dr prof st mt jr sr sen rep gov gen lt col sgt capt
    rev w.r.t a.k.a resp incl""".split()
)
# A full stop after these ends a sentence unless a number or a label follows: "Fig. 3", "Eq. (2)".
_LABELS = frozenset(
    """fig figs eq eqs eqn eqns sec secs sect tab tbl ref refs no nos vol p pp ch chap app alg thm def
    prop suppl ex exp jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
_LABEL_VALUE = re.compile(r"[(\[]? ?(?:[A-Za-z]\.?)?\d|[IVX]+\b|[A-Z]\b(?! [a-z]{3})|@x")
# After "et al.", an initial or "U.S.", a capital proves nothing, but one of these words does.
_OPENER = re.compile(
    r"(?:The|This|These|That|Those|We|Our|It|Its|In|They|Their|However|There|He|She|But|For|As|To|An|A"
    r"|When|While|If|Although|Thus|Here|Then)[ ,]"
)
_AMBIGUOUS = re.compile(r"al|etc|inc|ltd|co|corp|spp?|(?:[a-z]\.)*[a-z]|ph\.d")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_STOP = re.compile(
    r"[.!?](?<![.!?].)[.!?]*+"  # taken whole, or a long row of dots takes quadratic time
    r"(?:[\"'’”)\]]| (?:''|[’”)]|-RRB-)(?= ))*"  # closing quotes and brackets, tokenized or not
    r"(?:\[\d[\d,–-]*\]|(?<=[a-z)]\.)\d{1,3}(?:[,–-]\d{1,3})*(?= [A-Z]))?"  # "shown.[2]", "shown.12,13"
    r" "
)


def split_sentences(text: str) -> list[str]:
    """Return the sentences of `text`, unchanged except that runs of white space become one space.

    A blank line always ends a sentence. A single line break never does, so wrapping changes nothing.
    """
    cased = not text.islower()
    paragraphs = (" ".join(paragraph.split()) for paragraph in _PARAGRAPH_BREAK.split(text))
    return [sentence for paragraph in paragraphs if paragraph for sentence in _split(paragraph, cased)]


def _split(paragraph: str, cased: bool) -> list[str]:
    sentences, start = [], 0
    for stop in _STOP.finditer(paragraph):
        word_start = paragraph.rfind(" ", 0, stop.start()) + 1
        word = paragraph[word_start : stop.start()]
        numbers_an_item = word_start == start and len(word) < 3 and word.isdigit()
        following = paragraph[stop.end() : stop.end() + 12]
        if not numbers_an_item and _ends_sentence(word, stop[0], following, cased):
            sentences.append(paragraph[start : stop.end() - 1])
            start = stop.end()
    return [*sentences, paragraph[start:]]


def _ends_sentence(word: str, stop: str, following: str, cased: bool) -> bool:
    if following[0] in ",;:.)]":
        return False
    # "mRNA" and "p53" can open a sentence; "coli" cannot.
    first = following.split(" ", 1)[0].rstrip(",.;:)")
    if cased and first.islower() and first.replace("-", "").isalpha():
        return False
    if stop[0] != "." or stop[1] != " ":
        return True
    word = word.lstrip("([\"'“‘").lower()
    if word in _NEVER_FINAL:
        return False
    if word in _LABELS and _LABEL_VALUE.match(following):
        return False
    if _AMBIGUOUS.fullmatch(word):
        return bool(_OPENER.match(following if cased else following.capitalize()))
    return True
