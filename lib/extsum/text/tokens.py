"""The one normal form in which every model reads text. Summaries still quote the original."""

import re
import unicodedata

_TREEBANK = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_REPLACEMENTS = _TREEBANK | {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'"}
_MARKUP = re.compile(r"-[lr][rsc]b-|``|''|[“”‘’]|@xmath\d*|@xcite", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_BRACKET = re.compile(r"-[lrLR][rscRSC][bB]-")
_PLACEHOLDER = re.compile(r"@(?i:xmath\d*|xcite)")
_ASCII_WORDS = bytes(byte if byte < 128 and chr(byte).isalnum() else 32 for byte in range(256)).lower()

STOP_WORDS = frozenset(
    """a about above across after again against al all almost along already also although always am among
    an and another any are around as at be because been before being below between both but by can
    cannot could d did do does doing done down due during e each eg either else especially et etc even
    ever every few for from further furthermore g had has have having he hence her here hers herself
    him himself his how however i ie if in indeed instead into is it its itself just least less ll m
    many may me might more moreover most much must my myself n namely neither nevertheless no nor not
    now of off often on once one ones only onto or other others otherwise our ours ourselves out over
    own per quite rather re respectively s same several shall she should since so some still such t
    than that the their theirs them themselves then there thereby therefore these they this those
    though three through throughout thus to together too toward towards two under unless until up upon
    us ve very via was we well were what when where whereas whether which while who whom whose why
    will with within without would yet you your yours""".split()
)


def normalize(text: str) -> str:
    """Undo ligatures and Treebank escapes, and drop arXiv's placeholders for formulas and citations."""
    text = unicodedata.normalize("NFKC", text)
    return _MARKUP.sub(lambda match: _REPLACEMENTS.get(match[0].lower(), ""), text)


def words(text: str) -> list[str]:
    """The lower-case runs of letters and digits in the normal form of `text`."""
    return tokens(_PLACEHOLDER.sub("", text) if "@" in text else text)


def tokens(text: str) -> list[str]:
    """The words, and among them the placeholders: `xmath3` stands for one formula throughout a paper."""
    text = _BRACKET.sub(" ", text)
    return ascii_words(text) if text.isascii() else _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def ascii_words(text: str) -> list[str]:
    """The runs of a-z and 0-9, lower-cased. A byte table is several times as fast as a regular expression."""
    return text.encode("ascii", "replace").translate(_ASCII_WORDS).decode().split()


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


def ngrams(tokens: list[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[start:] for start in range(n)), strict=False))
