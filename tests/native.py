"""Small made-up corpora in each publisher's own layout."""

import csv
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
from conftest import synthetic_rows, write_jsonl

SIZES = {"train": 12, "validation": 3, "test": 3}


def sentences(row):
    return [sentence for section in row["sections"] for sentence in section["text"]]


def write_parquet(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), path)


def write_cnndm(folder):
    for seed, (split, size) in enumerate(SIZES.items()):
        rows = [
            {"id": row["id"], "article": " ".join(sentences(row)), "highlights": "\n".join(row["summary"])}
            for row in synthetic_rows(size, seed)
        ]
        parts = 3 if split == "train" else 1
        for part in range(parts):
            write_parquet(folder / f"{split}-{part:05d}-of-{parts:05d}.parquet", rows[part::parts])


def write_cohan(folder, form):
    def tokenized(texts):
        return [text.lower().replace(".", " .") for text in texts]

    def convert(row):
        body, abstract = tokenized(sentences(row)), tokenized(row["summary"])
        if form == "hub":
            return {"article": " \n ".join(body), "abstract": " ".join(abstract)}
        if form == "memsum":
            return {"text": body, "summary": abstract, "sorted_indices": [0]}
        return {
            "article_id": row["id"],
            "article_text": body,
            "abstract_text": [f"<S> {sentence} </S>" for sentence in abstract],
            "labels": None,
            "section_names": [section["heading"] for section in row["sections"]],
            "sections": [tokenized(section["text"]) for section in row["sections"]],
        }

    for seed, (split, size) in enumerate(SIZES.items()):
        rows, short = [convert(row) for row in synthetic_rows(size, seed)], split.replace("validation", "val")
        if form == "hub":
            write_parquet(folder / "document" / f"{split}-00000-of-00001.parquet", rows)
        else:
            write_jsonl(folder / (f"{short}.txt" if form == "original" else f"{short}_PUBMED.jsonl"), rows)


def write_cord19(folder):
    table = [
        ["cord_uid", "title", "abstract", "pdf_json_files", "pmc_json_files"],
        ["bare", "No text", "An abstract.", "", ""],
    ]
    for number, row in enumerate(synthetic_rows(40)):
        name = (
            f"document_parses/pmc_json/PMC{number}.xml.json"
            if number % 2
            else f"document_parses/pdf_json/{number}.json"
        )
        body = [
            {"text": text, "section": section["heading"]} for section in row["sections"] for text in section["text"]
        ]
        write_jsonl(folder / name, [{"paper_id": row["id"], "body_text": body}])
        files = ["unused.json", name] if number % 2 else [f"{name}; unused.json", ""]
        table += [[row["id"], row["title"], "", "", ""], *[[row["id"], row["title"], row["summary"][0], *files]] * 2]
    with (folder / "metadata.csv").open("w", newline="") as file:
        csv.writer(file).writerows(table)
    return folder


def write_nyt(folder):
    def article(year, name, row, abstract):
        path = folder / f"data/{year}/01/01/{year}-{name}.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"""<?xml version="1.0"?><!DOCTYPE nitf SYSTEM "nitf-3-3.dtd"><nitf>
            <head><meta content="{year}" name="publication_year"/>
            <docdata><doc-id id-string="{year}-{name}"/></docdata></head>
            <body><body.head><hedline><hl1>{row["title"]}</hl1></hedline><abstract><p>{abstract}</p></abstract></body.head>
            <body.content><block class="lead_paragraph"><p>lead only</p></block>
            <block class="full_text"><p>{"</p><p>".join(sentences(row))}</p></block></body.content></body></nitf>"""
        )

    for year, size in {2002: 1, 2006: 60, 2007: 3}.items():
        for number, row in enumerate(synthetic_rows(size, year)):
            abstract = "; ".join(row["summary"] * 8) + "; photo (M)"
            article(year, number, row, abstract)
    article(2007, "short", row, "Too short to count")
    article(2007, "letter", row, f"A reader's letter says; {abstract}")
    shutil.make_archive(folder / "data/2006/01", "gztar", folder / "data/2006", "01")
    (folder / "data/2006/01.tar.gz").rename(folder / "data/2006/01.tgz")
    shutil.rmtree(folder / "data/2006/01")
