"""Text realization: the most fluent path through the candidates that fills the budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from extsum.document import Budget

# The log-probability of each (earlier, later) pair of candidates. It is asked once a step, for all paths.
PairScores = Callable[[list[tuple[int, int]]], list[float]]


@dataclass(frozen=True)
class _Path:
    steps: tuple[int, ...]
    spent: int
    log_probability: float = 0.0

    @property
    def fluency(self) -> float:
        """The mean over joins. Under a word budget paths differ in length, and a sum would favour few joins."""
        return self.log_probability / (len(self.steps) - 1) if len(self.steps) > 1 else float("-inf")


def search(
    costs: Sequence[int], budget: Budget, score: PairScores, starts: int, width: int, window: int | None
) -> list[int]:
    """Run a beam of `width` forward from each of the first `starts` candidates; return the best path.

    A step goes at most `window` candidates ahead, and never to where too few remain to fill the budget.
    Greedy search is one start and a width of one.
    """
    ahead = [*accumulate(reversed(costs))][::-1]  # the cost of a candidate and all after it
    goal = min(budget.size, ahead[0])

    def successors(path: _Path) -> list[int]:
        later = range(path.steps[-1] + 1, len(costs))[:window]
        return [at for at in later if path.spent + ahead[at] >= goal and budget.admits(path.spent, costs[at])]

    beams = [[_Path((at,), costs[at])] for at in range(min(starts, len(costs))) if ahead[at] >= goal]
    finished: list[_Path] = []
    while paths := [path for beam in beams for path in beam]:
        moves = {path: successors(path) for path in paths}
        finished += [path for path in paths if not moves[path]]
        pairs = list(dict.fromkeys((path.steps[-1], at) for path in paths for at in moves[path]))
        scores = dict(zip(pairs, score(pairs), strict=True))
        for number, beam in enumerate(beams):
            grown = [
                _Path(
                    (*path.steps, at),
                    path.spent + costs[at],
                    path.log_probability + scores[path.steps[-1], at],
                )
                for path in beam
                for at in moves[path]
            ]
            beams[number] = sorted(grown, key=lambda path: -path.log_probability)[:width]

    def merit(path: _Path) -> tuple[float, float]:
        miss = abs(path.spent - goal) / goal
        return -max(miss, _CLOSE_ENOUGH if budget.unit == "words" else 0), path.fluency

    return list(max(finished, key=merit).steps)


_CLOSE_ENOUGH = 0.1  # of a word budget: among paths this near, fluency alone decides
