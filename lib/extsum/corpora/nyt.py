"""The New York Times Annotated Corpus (NITF XML), cut to NYT50 (Durrett et al. 2016)."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from extsum.corpora.files import Records, visible_files
from extsum.corpora.settings import Split
from extsum.errors import ExtsumError
from extsum.readers.record import Record
from extsum.readers.xml import parse_xml, text_of

LICENCE = (
    "The New York Times Annotated Corpus (LDC2008T19) needs a licence from the Linguistic Data Consortium, "
    "so it cannot be downloaded. Unpack nyt_corpus_LDC2008T19.tgz there; its monthly archives may stay packed"
)
FIRST_YEAR, TEST_YEAR, MIN_ABSTRACT_TOKENS = 2003, 2007, 50
VALIDATION_SHARE = 4_000 / 100_834  # BERTSUM's share; which articles it took is not published

_ARTWORK = re.compile(r"(?:(?:photo|graph|chart|map|table|drawing)s?\W*)+", re.IGNORECASE)
_PHOTO = re.compile(r"\bphotos?\b", re.IGNORECASE)
_NOT_NEWS = re.compile(r"(?:letter|article|column|review|interview|profile)s?", re.IGNORECASE)
_TOKEN = re.compile(r"\w+(?:[-.,']\w+)*|[^\w\s]")


def read(path: Path) -> Records:
    for place, data in _articles(path):
        root = parse_xml(data, place)
        year = root.find("head/meta[@name='publication_year']")
        identity = root.find("head/docdata/doc-id")
        if year is None or identity is None:
            raise ExtsumError(f"{place}: not an NITF article: it lacks a publication_year or a doc-id")
        published, article_id = int(year.get("content", "0")), identity.get("id-string", "")
        abstract = abstract_clauses(text_of(root.find("body/body.head/abstract")))
        tokens = _TOKEN.findall(" ; ".join(abstract))
        if published < FIRST_YEAR or len(tokens) < MIN_ABSTRACT_TOKENS or any(map(_NOT_NEWS.fullmatch, tokens[:10])):
            continue
        held_out = zlib.crc32(article_id.encode()) / 2**32 < VALIDATION_SHARE
        split: Split = "test" if published >= TEST_YEAR else "validation" if held_out else "train"
        paragraphs = root.findall("body/body.content/block[@class='full_text']/p")
        title = text_of(root.find("body/body.head/hedline/hl1")) or text_of(root.find("body/body.head/hedline/hl2"))
        yield split, Record(article_id, [("", "\n\n".join(map(text_of, paragraphs)))], title, abstract)


def abstract_clauses(abstract: str) -> list[str]:
    """Split an abstract at its semicolons, without the indexer's notes on artwork and size."""
    clauses = (clause.strip() for clause in re.sub(r"\([SML]\)\s*$", "", abstract).split(";"))
    return [
        clause
        for clause in clauses
        if len(clause.split()) >= 3 and not _ARTWORK.fullmatch(clause) and not _PHOTO.search(clause)
    ]


def _articles(path: Path) -> Iterator[tuple[str, bytes]]:
    """Loose XML files, or else the members of the monthly archives, `<year>/<month>.tgz`."""
    loose, archives = visible_files(path, "[0-9]*.xml"), visible_files(path, "[01][0-9].tgz")
    if not loose and not archives:
        raise ExtsumError(f"{path} has no articles. {LICENCE}")
    yield from ((str(file), file.read_bytes()) for file in loose)
    unpacked = {file.parent.parent for file in loose}
    for archive in archives:
        too_early = archive.parent.name.isdigit() and int(archive.parent.name) < FIRST_YEAR
        if not too_early and archive.with_suffix("") not in unpacked:
            with tarfile.open(archive) as members:
                for member in members:
                    if member.name.endswith(".xml") and (file := members.extractfile(member)):
                        yield f"{archive}:{member.name}", file.read()
