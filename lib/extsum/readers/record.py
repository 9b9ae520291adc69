"""A document as read from a file, before its text is split into sentences."""

from dataclasses import dataclass, field

from extsum.document import Document, Sentence
from extsum.text.sentences import split_sentences

Text = str | list[str]  # a list is already split into sentences


@dataclass(frozen=True)
class Record:
    id: str
    sections: list[tuple[str, Text]]  # heading, text
    title: str = ""
    summary: Text | None = None
    marked: dict[str, list[str]] = field(default_factory=dict)  # aspect -> sentences that people marked

    def document(self) -> Document:
        sections = [(heading, found) for heading, text in self.sections if (found := sentences_of(text))]
        sentences = (Sentence(text, number) for number, (_, texts) in enumerate(sections) for text in texts)
        headings = tuple(" ".join(heading.split()) for heading, _ in sections)
        return Document(self.id, tuple(sentences), " ".join(self.title.split()), headings)


def sentences_of(text: Text | None) -> list[str]:
    if isinstance(text, str):
        return split_sentences(text)
    return [" ".join(sentence.split()) for sentence in text or [] if sentence.strip()]
