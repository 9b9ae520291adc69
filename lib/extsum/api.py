"""Summarize text, files and documents from Python."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from extsum.document import Budget, Document
from extsum.errors import ExtsumError
from extsum.methods import DEFAULT_METHOD, load_method
from extsum.readers.files import checked, format_of, read_text, readings
from extsum.summary import Summary

DEFAULT_WORDS = 200
Source = str | os.PathLike[str] | Document


def summarize(
    source: Source,
    method: str = DEFAULT_METHOD,
    *,
    words: int | None = None,
    sentences: int | None = None,
    model: str | Path | None = None,
    encoding: str | None = None,
) -> Summary:
    """Choose sentences from one document: a text, the path of a file, or a `Document`.

    Give `words` (200 by default) or `sentences`. `model` is the folder of a trained model.
    """
    budget = budget_of(words, sentences)
    return load_method(method, model).read(read(source, encoding))(budget)


def summarize_many(
    sources: Source | Iterable[Source],
    method: str = DEFAULT_METHOD,
    *,
    words: int | None = None,
    sentences: int | None = None,
    model: str | Path | None = None,
    encoding: str | None = None,
) -> Iterator[Summary]:
    """Like `summarize`, one document at a time. A source may also be a folder or a JSON Lines file."""
    budget, summarizer = budget_of(words, sentences), load_method(method, model)
    each = [sources] if isinstance(sources, str | os.PathLike | Document) else sources
    return (summarizer.read(document)(budget) for source in each for document in _documents(source, encoding))


def read(source: Source, encoding: str | None = None) -> Document:
    """The title, sections and sentences of one document."""
    found = list(islice(_documents(source, encoding), 2))
    if len(found) > 1:
        raise ExtsumError(f"{source} holds several documents: use summarize_many")
    return found[0]


def budget_of(words: int | None, sentences: int | None) -> Budget:
    if sentences is None:
        return Budget(DEFAULT_WORDS if words is None else words)
    if words is not None:
        raise ExtsumError("give a number of words or a number of sentences, not both")
    return Budget(sentences, "sentences")


def files_under(path: Path) -> tuple[list[Path], list[Path]]:
    """A file itself; or, for a folder, the visible files that can be read, and those that cannot."""
    if not path.is_dir():
        return [path], []
    from extsum.corpora.files import visible_files

    readable: list[Path] = []
    others: list[Path] = []
    for file in filter(Path.is_file, visible_files(path, "*")):
        (readable if file.suffix and format_of(file) else others).append(file)
    if not readable:
        raise ExtsumError(f"{path} holds no file in a format that can be read")
    return readable, others


def _documents(source: Source, encoding: str | None) -> Iterator[Document]:
    if isinstance(source, Document):
        yield checked(source)
    elif isinstance(source, str) and not _names_a_file(source):
        yield read_text(source)
    elif isinstance(source, str | os.PathLike):
        for file in files_under(Path(source).expanduser())[0]:
            yield from (reading() for reading in readings(file, encoding))
    else:
        raise ExtsumError(f"expected a text, a path or a Document, not {type(source).__name__}")


def _names_a_file(text: str) -> bool:
    """A mistyped "paper.pdf" must be an error, and not a document of one word."""
    if "\n" in text or "\0" in text or not 0 < len(text.encode(errors="replace")) < 255:
        return False
    path = Path(text)
    looks_like_one = path.suffix[1:].isalpha() and (format_of(path) is not None or " " not in text)
    return looks_like_one or (text.strip(". ") != "" and path.exists())
