"""What a PDF's ordinary prose looks like: its type, its measure and its spelling."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from extsum.readers.outline import is_reference_heading
from extsum.readers.pdf_lines import Line

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Style:
    def __init__(self, lines: list[Line]) -> None:
        end = next(
            (at for at, line in enumerate(lines) if at > len(lines) / 5 and is_reference_heading(line.text)), None
        )
        sizes: Counter[float] = Counter()
        for line in lines[:end]:
            sizes[line.size] += len(line.text)
        self.size = sizes.most_common(1)[0][0]
        body = [line for line in lines[:end] if self.is_body_sized(line)]
        self.width = sorted(line.right - line.left for line in body)[len(body) * 2 // 3]
        steps = [step for above, below in pairwise(body) if (step := below.baseline - above.baseline) > 0.8 * self.size]
        self.leading = median(steps) if steps else 1.2 * self.size
        self.words: Counter[str] = Counter()  # as spelled away from any break
        for before, text in pairwise(["", *(line.text.lower() for line in lines)]):
            self.words.update(WORD.findall(text)[before.endswith("-") : -1 if text.endswith("-") else None])

    def is_body_sized(self, line: Line) -> bool:
        return abs(line.size - self.size) < 0.06 * self.size

    def is_full(self, line: Line) -> bool:
        return line.right - line.left > 0.72 * self.width

    def follows(self, above: Line, below: Line) -> bool:
        """Whether `below` is the next line, with no extra space."""
        leading = self.leading * max(1, below.size / self.size)
        return above.page == below.page and 0 < below.baseline - above.baseline < 1.25 * leading

    def join(self, text: str, line: str) -> str:
        """Append a line, mending a hyphen at the break by how the paper spells the word elsewhere."""
        broken, rest = re.search(rf"({WORD.pattern})-$", text[-60:]), WORD.match(line)
        if broken and rest:
            return text + line if self._is_compound(broken[1], rest[0]) else text[:-1] + line
        return text + line if re.search(r"\S[-–—]$", text[-2:]) else f"{text} {line}".lstrip()

    def _is_compound(self, first: str, second: str) -> bool:
        whole, hyphenated = (self.words[joint.join([first, second]).lower()] for joint in ("", "-"))
        if whole or hyphenated:
            return hyphenated > whole
        head, tail = first.lower().rsplit("-", 1)[-1], second.lower().split("-")[0]
        both_are_words = len(tail) > 3 and self.words[tail] > 0 and len(head) > 3 and self.words[head] > 0
        return both_are_words or head in ("non", "self") or first.isupper() != second.isupper() or second.istitle()
