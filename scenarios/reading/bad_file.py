"""How a reader says no, and the limits that every reader shares."""

from collections.abc import Iterable
from typing import Self

from rules.plan.problems import Path, Problem
from rules.plan.soundness import MAX_PROBLEMS

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_NESTING = 32


class BadFile(Exception):
    """Everything that is wrong with a file, a sheet or a code, all at once."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        if len(self.problems) >= MAX_PROBLEMS:
            self.problems[MAX_PROBLEMS - 1 :] = [Problem("problem.and_more")]
        super().__init__(self.problems)

    @classmethod
    def because(cls, code: str, path: Path = (), /, **values: object) -> Self:
        return cls([Problem(code, path, values)])


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile.because("problem.limit.size", most=MAX_MEGABYTES)
