import gzip
import json
import textwrap

import pytest

import extsum
from extsum.readers import files

FIRST = "We study how long papers can be summarized by choosing a few of their own sentences, as in Fig. 3."
SECOND = "Our parser reads every page and keeps the body of the paper alone."
TEXT = f"""A Study of Long Papers

An Author, A University

Abstract

The abstract must never be a candidate.

1 Introduction

{FIRST} {SECOND}

Figure 1: A caption is not prose.

2 Conclusion

It works well.

Acknowledgements

We thank nobody.

References

Nobody. 2020. A paper.
"""


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return extsum.read(tmp_path / name, **options)


def assert_is_the_paper(document):
    assert document.title == "A Study of Long Papers"
    assert document.texts == [FIRST, SECOND, "It works well."]
    assert [document.heading(at) for at in range(3)] == ["1 Introduction", "1 Introduction", "2 Conclusion"]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\n".join(textwrap.fill(line, 72) for line in TEXT.split("\n")),
        "\ufeff" + TEXT.replace("\n", "\r\n").replace("Fig. ", "Fig.\u00a0"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("Introduction\n\n", "Introduction\n").replace("Abstract\n\n", "Abstract: "),
    ],
    ids=["clean", "wrapped", "windows", "old mac", "run-in"],
)
def test_plain_text_as_people_save_it(tmp_path, text):
    assert_is_the_paper(read(tmp_path, "a.txt", text))


def test_text_with_no_marked_front_matter_loses_nothing():
    assert extsum.read(f"{FIRST}\n\n{SECOND}\n\nConclusion\n\nIt works well.").texts == [
        FIRST,
        SECOND,
        "It works well.",
    ]
    assert extsum.read("no punctuation here\n\nNor Here").texts == ["no punctuation here", "Nor Here"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_and_can_be_given(tmp_path, encoding):
    with pytest.raises(extsum.ExtsumError, match=r"is not UTF-8.*--encoding"):
        read(tmp_path, "a.txt", "A naïve parser.".encode(encoding))
    assert extsum.read(tmp_path / "a.txt", encoding).texts == ["A naïve parser."]


def test_markdown(tmp_path):
    text = f"""# A Study of *Long* Papers\n## Abstract\nNever.\n### Aims\nNor this.\n## 1 Introduction
{FIRST.replace("long", "[long](http://example.org)")}[^1]\n{SECOND}\n\n![A figure.](a.png)\n\n```\nCode here.\n```
<!-- A comment. -->\n\n| a | b |\n|---|---|\n| Cell one. | 2 |\n\n$$\nx = 1.\n$$\n## 2 Conclusion\n- It **works** well.

[^1]: A note.\n## References\nNobody."""
    assert_is_the_paper(read(tmp_path, "a.md", text))


def jats(body, doctype=""):
    front = "<front><article-meta><article-title>A Study of <i>Long</i> Papers</article-title>"
    front += "<abstract><p>Never.</p></abstract></article-meta></front>"
    return f"{doctype}<article>{front}<body>{body}</body><back><ack><p>Thanks.</p></ack></back></article>"


def test_jats(tmp_path):
    body = f"""<sec><title>1 Introduction</title><p>{FIRST}<fig><caption><p>A caption.</p></caption></fig>
    {SECOND}<fn><p>A note.</p></fn></p><table-wrap><p>A cell.</p></table-wrap></sec>
    <sec><title>2 Conclusion</title><p>It&nbsp;works well.</p></sec><sec><title>Funding</title><p>None.</p></sec>"""
    assert_is_the_paper(read(tmp_path, "a.nxml", jats(body, '<!DOCTYPE article SYSTEM "absent.dtd">')))


def test_xml_entities_are_not_resolved(tmp_path):
    (tmp_path / "secret").write_text("private")
    doctype = f'<!DOCTYPE article [<!ENTITY a "inner"><!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert read(tmp_path, "a.xml", jats("<p>It has &a; and &b; here.</p>", doctype)).texts == [
        "It has &a; and &b; here."
    ]


@pytest.mark.parametrize("nested", [True, False], ids=["s2orc", "cord19"])
def test_json_parses(tmp_path, nested):
    parts = [
        ("1 Introduction", FIRST),
        ("1 Introduction", SECOND),
        ("2 Conclusion", "It works well."),
        ("Funding", "None."),
    ]
    body = {"body_text": [{"section": name, "text": text} for name, text in parts], "abstract": [{"text": "Never."}]}
    title = {"title": "A Study of Long Papers"}
    assert_is_the_paper(
        read(tmp_path, "a.json", json.dumps(title | {"pdf_parse": body} if nested else body | {"metadata": title}))
    )


def pdf(*pages, trailer=""):
    """Each page is a list of (x, y from the top, size, bold, text)."""
    fonts = "".join(
        f"/F{at} <</Type/Font/Subtype/Type1/BaseFont/{name}>>" for at, name in enumerate(["Courier", "Courier-Bold"])
    )
    objects = ["<</Type/Catalog/Pages 2 0 R>>"]
    objects.append(
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{3 + 2 * at} 0 R' for at in range(len(pages)))}]>>"
    )
    for page in pages:
        stream = "\n".join(f"BT /F{bold} {size} Tf {x} {800 - y} Td ({text}) Tj ET" for x, y, size, bold, text in page)
        resources = f"/Resources<</Font<<{fonts}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{at} 0 obj\n{content}\nendobj\n" for at, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def column(x, y, text, size=10, bold=0):
    return [(x, y + 1.2 * size * at, size, bold, line) for at, line in enumerate(text.split("|"))]


def test_a_two_column_pdf(tmp_path):
    first = [
        *column(
            320,
            200,
            "of their own sentences, whatever the|field. Our state-of-the-art and well-|"
            "known parser is well-known. It keeps|the order of columns and it reads past",
        ),
        *column(320, 700, "1 A footnote that is set in smaller type.", size=8),
        *column(50, 40, "Proceedings of Nothing, page 1", size=10),
        *column(150, 130, "A Study of Long Papers", size=16, bold=1),
        *column(240, 160, "An Author"),
        *column(50, 200, "Abstract", size=12, bold=1),
        *column(50, 220, "The abstract must never be a candidate|for the summary of this paper."),
        *column(50, 270, "1 Introduction", size=12, bold=1),
        *column(50, 290, "We study how long papers can be summa-|rized, and we \xaend that it takes a few"),
        (295, 770, 10, 0, "1"),
    ]
    second = [
        *column(50, 40, "Proceedings of Nothing, page 2", size=10),
        *((50 + 80 * cell, 140 + 12 * row, 10, 0, "Cell 9.5") for row in range(2) for cell in range(3)),
        *column(50, 180, "Table 1: A caption, which runs on to a|second line, is not prose at all."),
        *column(50, 230, "the end of a page without a stumble."),
        *column(50, 260, "2 Conclusion", size=12, bold=1),
        (50, 280, 10, 1, "Verdict"),
        (98, 280, 10, 0, "It works on every paper tried."),
        (278, 276, 7, 0, "2"),
        *column(50, 310, "References", size=12, bold=1),
        *column(50, 330, "Nobody. 2020. A paper on something else."),
    ]
    document = read(tmp_path, "a.pdf", pdf(first, second))
    assert document.title == "A Study of Long Papers"
    assert [(one.page, document.headings[one.section], one.text) for one in document.sentences] == [
        (
            1,
            "1 Introduction",
            "We study how long papers can be summarized, and we find that it takes a few "
            "of their own sentences, whatever the field.",
        ),
        (1, "1 Introduction", "Our state-of-the-art and well-known parser is well-known."),
        (1, "1 Introduction", "It keeps the order of columns and it reads past the end of a page without a stumble."),
        (2, "2 Conclusion", "It works on every paper tried."),
    ]


ENCRYPTED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'ab' * 32}>/U<{'cd' * 32}>>>"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf([]), "scanned"),
        ("a.pdf", pdf([], trailer=ENCRYPTED), "encrypted"),
        ("a.pdf", b"not a pdf", "not a readable PDF"),
        ("a.txt", b" \n", "no body text"),
        ("a.jsonl", b"", "is empty"),
        ("a.docx", b"PK", "cannot read .docx"),
        ("a.xml", b"<article>", "not valid XML"),
        ("a.xml", b"<html/>", "expected one JATS"),
        ("a.json", b"{}", "field 'text' is missing"),
        ("a.txt.gz", b"plain", "Not a gzipped file"),
        ("a.txt", "Это статья о BERT. Она длинная.", "Cyrillic script"),
        ("a.txt", "这是一篇关于摘要的论文。", "Chinese script"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_file_that_cannot_be_summarized_says_why(tmp_path, name, content, message):
    with pytest.raises(extsum.ExtsumError, match=message):
        read(tmp_path, name, content)


def test_limits_apply_after_decompression(tmp_path, monkeypatch):
    with pytest.raises(extsum.ExtsumError, match="the limit is 5,000,000"):
        read(tmp_path, "a.txt.gz", gzip.compress(b"word " * 1_000_001))
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(extsum.ExtsumError, match="over the limit of 1 MB"):
        extsum.read(tmp_path / "a.txt.gz")
