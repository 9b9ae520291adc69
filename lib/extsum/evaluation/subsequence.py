"""Longest common subsequences, a whole column of the table at a time (Hyyrö's bit-parallel method)."""

from collections.abc import Sequence


class Subsequences:
    """Compares other token lists with `target`.

    A column of the usual table is one integer, whose bit i is clear where the length rises at row i.
    """

    def __init__(self, target: Sequence[str]) -> None:
        self._full = (1 << len(target)) - 1
        self._rows: dict[str, int] = {}
        for row, token in enumerate(target):
            self._rows[token] = self._rows.get(token, 0) | 1 << row

    def _columns(self, other: Sequence[str]) -> list[tuple[int, int]]:
        """For each token that the target has: its rows, and its column. Other tokens change nothing."""
        column, columns = self._full, []
        for rows in filter(None, map(self._rows.get, other)):
            matches = column & rows
            column = ((column + matches) | (column - matches)) & self._full
            columns.append((rows, column))
        return columns

    def length(self, other: Sequence[str]) -> int:
        columns = self._columns(other)
        return (self._full ^ columns[-1][1]).bit_count() if columns else 0

    def positions(self, other: Sequence[str]) -> list[int]:
        """Where in the target one longest subsequence lies: the one that `rouge-score` picks."""
        columns, positions = self._columns(other), []
        remaining = self._full
        for token in reversed(other):
            if not columns:
                break
            rows, column = columns.pop() if token in self._rows else (0, columns[-1][1])
            # Climb to the first row that matches or where the length rises.
            height = ((rows | ~column) & remaining).bit_length()
            if height and rows >> (height - 1) & 1:
                height -= 1
                positions.append(height)
            remaining = (1 << height) - 1
        return positions
