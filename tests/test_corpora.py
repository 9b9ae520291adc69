import gzip
import hashlib
import http.server
import json
import shutil
import threading
from functools import partial

import pytest
from conftest import prepared, synthetic_rows, write_jsonl
from native import write_cnndm, write_cohan, write_cord19, write_nyt

from extsum.corpora.download import download
from extsum.corpora.labels import find_marked
from extsum.corpora.nyt import abstract_clauses
from extsum.corpora.settings import SPLITS, CorpusSettings
from extsum.corpora.sources import read_corpus, unread_files
from extsum.corpora.store import Corpus
from extsum.errors import ExtsumError

LONG = "one two three four five six seven eight nine ten."


def records(path, reader, **settings):
    return list(read_corpus(CorpusSettings.parse({"path": str(path), "reader": reader, "words": 9, **settings})))


def counts(corpus):
    return {name: found["documents"] for name, found in corpus.manifest["findings"].items()}


def test_the_store_returns_what_went_in(corpus):
    example, row = next(corpus.examples("test")), next(synthetic_rows(1, seed=2))
    assert example.document.texts == row["sections"][0]["text"] + row["sections"][1]["text"]
    assert (example.document.heading(4), example.document.title, example.reference) == (
        "Conclusion",
        "parser",
        row["summary"],
    )
    assert example.document.texts[example.oracle[0]].startswith("We propose")
    assert list(corpus.shards("train").values()) == [5, 5, 5, 5, 3]


def test_field_names_are_settings_and_a_string_is_split(tmp_path):
    write_jsonl(tmp_path / "test.jsonl", [{"key": 7, "body": "It works. It is fast.", "abstract": "It is fast."}])
    fields = {"id": "key", "text": "body", "summary": "abstract"}
    (example,) = prepared(tmp_path, tmp_path / "out", fields=fields).examples("test")
    assert (example.document.id, example.document.texts, example.oracle) == ("7", ["It works.", "It is fast."], [1])


def test_a_file_saved_on_windows_or_gzipped_reads_the_same(tmp_path):
    clean = write_jsonl(tmp_path / "a.jsonl", synthetic_rows(3))
    (tmp_path / "b.jsonl.gz").write_bytes(
        gzip.compress(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n\r\n"))
    )
    assert records(tmp_path / "b.jsonl.gz", "jsonl") == records(clean, "jsonl")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "a"', "line 2: not valid JSON"),
        (b'{"body": "a"}', r"line 2: field 'text' is missing \(it has body\)"),
        (b'{"text": 5}', "line 2: field 'text' must be a string or a list"),
        (b'{"sections": [{"text": [1]}]}', r"line 2, sections\[0\]: field 'text'"),
        (b'{"text": "a", "summary": {}}', "line 2: field 'summary'"),
        (b'{"text": "caf\xe9"}', "line 2: not UTF-8"),
        (b"[1]", "line 2: expected a JSON object"),
    ],
)
def test_a_malformed_line_names_its_file_line_and_field(tmp_path, line, message):
    (tmp_path / "test.jsonl").write_bytes(b'{"text": "Fine.", "summary": "Yes."}\n' + line)
    with pytest.raises(ExtsumError, match=rf"test\.jsonl, {message}"):
        prepared(tmp_path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_one_file_gets_a_seeded_split_that_new_documents_do_not_disturb(tmp_path):
    def splits(count):
        corpus = prepared(write_jsonl(tmp_path / "all.jsonl", synthetic_rows(count)), tmp_path / "out")
        return {document.id: split for split in SPLITS for document in corpus.documents(split)}

    small, large = splits(30), splits(60)
    assert len(small) == 30
    assert set(small.values()) == set(SPLITS)
    assert small.items() <= large.items()


def test_faults_are_counted_and_a_published_split_stays_whole(tmp_path):
    write_jsonl(
        tmp_path / "in/train.jsonl", [{"text": "The same text.", "summary": "x"}, {"text": [""], "summary": "x"}]
    )
    rows = [{"text": "the same text .", "summary": "x"}, {"text": f"Well: {LONG}", "summary": LONG}, {"text": "Alone."}]
    write_jsonl(tmp_path / "in/test.jsonl", [*rows, {"text": "Too many.", "summary": "x"}])
    corpus = prepared(tmp_path / "in", tmp_path / "out", limits={"test": 3})
    assert counts(corpus) == {
        "empty body: set aside": 1,
        "duplicate across splits: kept": 1,
        "reference repeated in the body: kept": 1,
        "no reference: set aside": 1,
        "past the limit on test documents: set aside": 1,
    }
    assert (corpus.size("train"), corpus.size("test")) == (1, 2)


def test_a_split_made_here_sets_leaks_and_twins_aside(tmp_path):
    rows = [
        *synthetic_rows(20),
        next(synthetic_rows(1)) | {"id": "twin"},
        {"id": "leak", "text": LONG, "summary": LONG},
    ]
    corpus = prepared(write_jsonl(tmp_path / "all.jsonl", rows), tmp_path / "out")
    assert sum(map(corpus.size, SPLITS)) == 20
    assert sorted(found["first_ids"] for found in corpus.manifest["findings"].values()) == [["leak"], ["twin"]]


def test_a_file_of_no_split_is_named_or_can_be_added_to_training(tmp_path):
    for seed, name in enumerate(["train", "test", "extra-0"]):
        write_jsonl(tmp_path / f"{name}.jsonl", synthetic_rows(2, seed))
    assert unread_files(CorpusSettings(path=str(tmp_path), words=9)) == ["extra-0.jsonl"]
    assert prepared(tmp_path, tmp_path / "out", train_files=["extra-*"]).size("train") == 4


def test_with_no_references_every_document_is_summarized(tmp_path):
    corpus = prepared(write_jsonl(tmp_path / "a.jsonl", ({"text": f"Text {at}."} for at in range(9))), tmp_path / "out")
    assert (corpus.has_references, corpus.trainable, corpus.size("test")) == (False, False, 9)


def test_repeated_ids_and_later_formats_are_refused(tmp_path):
    with pytest.raises(ExtsumError, match="two test documents have the id 'a'"):
        prepared(
            write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}]), tmp_path / "out"
        )
    (tmp_path / "corpus.json").write_text(json.dumps({"kind": "prepared corpus", "format": 2}))
    with pytest.raises(ExtsumError, match="format 2"):
        Corpus(tmp_path)


def test_marks_are_found_despite_tokenization():
    body = [
        "We propose a parser (for German) that is fast.",
        "We propose a.",
        "Others have built slow parsers for German.",
    ]
    assert find_marked(body, ["We propose a parser ( for German ) that is fast ."]) == [0]


def test_stories_take_their_split_from_the_url_lists(tmp_path):
    for name in ("train", "val", "test"):
        story = tmp_path / "cnn/stories" / f"{hashlib.sha1(f'url-{name}'.encode()).hexdigest()}.story"
        story.parent.mkdir(parents=True, exist_ok=True)
        story.write_text(f"A caption\n\nIt rained. It {name}ed.\n\n@highlight\n\nRain\n\n@highlight\n\nMore rain")
    with pytest.raises(ExtsumError, match="url_lists"):
        records(tmp_path, "cnndm")
    for name in ("train", "val", "test"):
        (tmp_path / f"all_{name}.txt").write_text(f"url-{name}\n")
    (example,) = prepared(tmp_path, tmp_path / "out", reader="cnndm").examples("validation")
    assert (example.document.texts, example.reference) == (
        ["A caption", "It rained.", "It valed."],
        ["Rain", "More rain"],
    )


@pytest.mark.parametrize("form", ["original", "memsum", "hub"])
def test_every_form_of_cohans_corpora_gives_the_same_text(tmp_path, form):
    write_cohan(tmp_path / "in", form)
    example, row = (
        next(prepared(tmp_path / "in", tmp_path / "out", reader="cohan").examples("validation")),
        next(synthetic_rows(1, 1)),
    )
    assert example.document.texts[0] == row["sections"][0]["text"][0].lower().replace(".", " .")
    assert example.reference == [row["summary"][0].lower().replace(".", " .")]
    assert len(example.document.sections) == (2 if form == "original" else 1)


def test_cord19_has_one_record_a_paper_and_counts_those_with_no_text(tmp_path):
    write_cord19(tmp_path / "in")
    corpus = prepared(tmp_path / "in", tmp_path / "out", reader="cord19")
    assert sum(map(corpus.size, SPLITS)) == 40
    assert counts(corpus) == {"empty body: set aside": 1}
    assert next(corpus.documents("test")).headings == ("Introduction", "Conclusion")


def test_nyt50_rules(tmp_path):
    write_nyt(tmp_path)
    found = records(tmp_path, "nyt")
    assert {split for split, record in found if record.id.startswith("2007")} == {"test"}
    assert {split for split, record in found if record.id.startswith("2006")} == {"train", "validation"}
    assert {record.id[:4] for _, record in found} == {"2006", "2007"}
    assert not {"2007-short", "2007-letter"} & {record.id for _, record in found}
    assert "lead only" not in str(found)
    assert abstract_clauses("Mayor opens bridge; photo shows him there; so on; maps, charts, graphs (M)") == [
        "Mayor opens bridge"
    ]


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "mirror").mkdir()
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "reader", "size"), [("cnndm", "cnndm", 18), ("pubmed", "cohan", 18), ("cord19", "cord19", 41)]
)
def test_a_download_is_unpacked_and_read(tmp_path, mirror, name, reader, size):
    settings = CorpusSettings(path=str(tmp_path / "raw"), words=9, reader=reader, download=name, mirror=mirror)
    with pytest.raises(ExtsumError, match="cannot download"):
        download(settings)
    assert not (tmp_path / "raw").exists()

    if name == "cnndm":
        write_cnndm(tmp_path / "mirror")
    elif name == "pubmed":
        write_cohan(tmp_path / "tree/pubmed-dataset", "original")
        write_jsonl(tmp_path / "tree/__MACOSX/pubmed-dataset/test.txt", ["junk"])
        shutil.make_archive(tmp_path / "mirror/pubmed-dataset", "zip", tmp_path / "tree")
    else:
        release = write_cord19(tmp_path / "tree/2020-06-19")
        shutil.make_archive(release / "document_parses", "gztar", release, "document_parses")
        shutil.rmtree(release / "document_parses")
        shutil.make_archive(tmp_path / "mirror/cord-19_2020-06-19", "gztar", tmp_path / "tree")
    download(settings)
    assert len(list(read_corpus(settings))) == size
