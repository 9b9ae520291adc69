"""The human study of Ju et al. (Table 3): blind sheets out, ratings back in."""

import csv
import hashlib
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extsum.errors import ExtsumError
from extsum.storage import atomically, read_manifest, write_manifest

CRITERIA = ("fluency", "faithfulness", "coverage", "conciseness")
_SCALE = {
    form: value for value in range(1, 6) for zero in ("", ".0", ",0", ".00", ",00") for form in [f"{value}{zero}"]
}


@dataclass(frozen=True)
class Item:
    """One summary to rate."""

    document: str
    system: str
    title: str
    reference: str
    summary: str


@dataclass(frozen=True)
class Rating:
    rater: str
    item: str
    document: str
    system: str
    criterion: str
    value: int


def write_kit(items: Sequence[Item], folder: Path, seed: int) -> Path:
    """Write `sheet.csv` and `key.json` in a subfolder named after their content, unless it exists.

    So a sheet that someone has begun to fill in is never written over, and its key stays beside it.
    """
    shuffled = random.Random(seed).sample(list(items), len(items))
    place = {document: at for at, document in enumerate(dict.fromkeys(item.document for item in shuffled))}
    shuffled.sort(key=lambda item: place[item.document])  # a rater reads each abstract once
    # The leading letters stop a spreadsheet from reading a code such as 12e45 as a number.
    coded = {f"item-{_digest(seed, item)}": item for item in shuffled}
    kit = folder / _digest(*coded)
    if not kit.exists():
        with atomically(kit) as draft:
            key = {code: {"document": item.document, "system": item.system} for code, item in coded.items()}
            write_manifest(draft / "key.json", "study key", {"items": key})
            with (draft / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["item", "document", "title", "reference", "summary", *CRITERIA])
                for code, item in coded.items():
                    texts = map(_as_text, (item.document, item.title, item.reference, item.summary))
                    writer.writerow([code, *texts, *[""] * len(CRITERIA)])
    return kit


def read_ratings(sheets: Sequence[Path], kits: Path) -> list[Rating]:
    """Read one sheet a rater, against the keys of every kit written so far. Empty cells are unrated."""
    key: dict[str, dict[str, str]] = {}
    for path in sorted(kits.glob("*/key.json")):
        key |= read_manifest(path, "study key")["items"]
    return [rating for sheet in sheets for rating in _read_sheet(sheet, key)]


def _read_sheet(path: Path, key: Mapping[str, Mapping[str, str]]) -> Iterator[Rating]:
    seen = set()
    for number, row in _rows(path):
        place, code = f"{path}, row {number}", row.get("item", "").lower()
        if code not in key:
            raise ExtsumError(f"{place}: item {code!r} is in no key")
        if code in seen:
            raise ExtsumError(f"{place}: item {code!r} is rated twice")
        seen.add(code)
        for criterion in CRITERIA:
            if cell := row.get(criterion):
                if cell not in _SCALE:
                    raise ExtsumError(f"{place}: {criterion} is {cell!r}, not a whole number from 1 to 5")
                item = key[code]
                yield Rating(path.stem, code, item["document"], item["system"], criterion, _SCALE[cell])


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the rows under the header that are not blank, numbered as a spreadsheet shows them."""
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise ExtsumError(f"{path} is not a CSV file: save the sheet as CSV UTF-8")
    for delimiter in ",;\t":
        # Only codes and digits are read, so text saved in another encoding does no harm.
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            table = [[cell.strip() for cell in row] for row in csv.reader(file, delimiter=delimiter)]
        for top, row in enumerate(table):
            header = [cell.lower() for cell in row]
            if {"item", *CRITERIA} <= set(header):
                for number, cells in enumerate(table[top + 1 :], top + 2):
                    if any(cells[len(header) :]):
                        raise ExtsumError(f"{path}, row {number}: more cells than the header has")
                    if any(cells):
                        yield number, dict(zip(header, cells, strict=False))
                return
    raise ExtsumError(f"{path} has no header with item, {', '.join(CRITERIA)}: save the sheet as CSV UTF-8")


def agreement(values_by_item: Sequence[Sequence[int]]) -> float:
    """Krippendorff's alpha for interval data: 1 is perfect, 0 is chance. NaN when it is undefined."""
    shared = [np.array(values) for values in values_by_item if len(values) > 1]
    if not shared or (pooled := np.concatenate(shared)).var() == 0:
        return float("nan")
    within = sum(len(values) * values.var(ddof=1) for values in shared) / len(pooled)
    return float(1 - within / pooled.var(ddof=1))


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]
