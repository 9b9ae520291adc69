"""Put a PDF's lines in reading order, without its running headers and page numbers."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from extsum.readers.pdf_lines import CELL_GAP, Line, Page

_MARGIN = 0.15  # of the page's height, at the top and at the bottom


def reading_order(pages: list[Page]) -> list[Line]:
    repeats: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for page in pages:
        for line in _marginal(page):
            repeats[_signature(line)].add(line.page)
    furniture = {key for key, numbers in repeats.items() if len(numbers) >= (2 if len(pages) < 7 else 3) or not key[0]}
    lines = []
    for page in pages:
        dropped = {line for line in _marginal(page) if _signature(line) in furniture}
        lines += _by_columns([line for line in page.lines if line not in dropped], page.width)
    return lines


def _marginal(page: Page) -> list[Line]:
    return [line for line in page.lines if not _MARGIN < line.baseline / page.height < 1 - _MARGIN]


def _signature(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d\s]", "", line.text), round(line.baseline / 8)


def _by_columns(lines: list[Line], width: float) -> list[Line]:
    """Lines that cross the gutter cut the page into bands, and each band is read column by column."""
    starts = Counter(
        round(line.left) for line in lines if line.left > 0.45 * width and line.right - line.left > 0.25 * width
    )
    if not starts or starts.most_common(1)[0][1] < 3:
        return _rows(lines)
    gutter = min(left for left, count in starts.items() if count >= 3) - 6
    ordered: list[Line] = []
    left: list[Line] = []
    right: list[Line] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if line.left < gutter - 10 and line.right > gutter + 10:
            ordered += [*_rows(left), *_rows(right), line]
            left, right = [], []
        else:
            (right if line.left + line.right > 2 * gutter else left).append(line)
    return [*ordered, *_rows(left), *_rows(right)]


def _rows(lines: list[Line]) -> list[Line]:
    """Join the pieces on one baseline. A tab stands for each wide gap, as between the cells of a table."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        main = _longest(rows[-1]) if rows else None
        # A sum sign or a fraction within a line of prose sits well off its baseline.
        if main and line.baseline - main.baseline < max(main.size, line.size) * (
            0.85 if min(len(line.text), len(main.text)) < 6 else 0.3
        ):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_join(sorted(row, key=lambda line: line.left)) for row in rows]


def _join(row: list[Line]) -> Line:
    main = _longest(row)
    if row[0].text.isdigit() and len(main.text) > 40 and row[1].left - row[0].right > main.size:
        row = row[1:]  # a manuscript's line number
    text = row[0].text + "".join(
        ("\t" if right.left - left.right >= CELL_GAP * main.size else " ") + right.text for left, right in pairwise(row)
    )
    return replace(main, text=text, left=row[0].left, right=max(line.right for line in row))


def _longest(row: list[Line]) -> Line:
    return max(row, key=lambda line: len(line.text))
