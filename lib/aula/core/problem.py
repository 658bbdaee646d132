"""What a problem is: a count N and N whole numbers in, lines of text out."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from aula.core.errors import InputError
from aula.core.text import Text, clip

MAX_DIGITS = 18
MAX_VALUE = 10**MAX_DIGITS - 1


class Result(Protocol):
    @property
    def output(self) -> str:
        """The exact text that the judge expects."""


@dataclass(frozen=True)
class Problem:
    name: str
    language: str
    solver: Callable[[Sequence[int]], Result]
    min_count: int
    max_count: int
    min_value: int = 0
    max_value: int = MAX_VALUE
    uses_files: bool = False  # NAME.in and NAME.out instead of stdin and stdout

    @property
    def folder(self) -> Path:
        return Path(__file__).parents[1] / self.name

    @cached_property
    def text(self) -> Text:
        return Text(self.language, self.folder / "text.toml")

    @property
    def notebook(self) -> str:
        return f"{self.name}.{self.language}.ipynb"

    @property
    def input_file(self) -> str:
        return f"{self.name}.in"

    @property
    def output_file(self) -> str:
        return f"{self.name}.out"

    def answer(self, values: Sequence[int]) -> str:
        return self.solver(values).output

    def refusal(self, key: str, **values: object) -> InputError:
        limits = {"least": self.min_count, "most": self.max_count, "digits": MAX_DIGITS}
        return InputError(self.text(f"input.{key}", **limits, **values))

    def checked(self, values: Iterable[int]) -> list[int]:
        """A copy of values that come from Python rather than from text, held to the same limits."""
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            raise self.refusal("not_list", value=clip(repr(values)))
        numbers = list(values)
        if not self.min_count <= len(numbers) <= self.max_count:
            raise self.refusal("length", found=len(numbers))
        for index, value in enumerate(numbers):
            if not hasattr(value, "__index__") or not self.min_value <= value <= self.max_value:
                where = self.text("input.in_list", position=index + 1)
                huge = isinstance(value, int) and abs(value) > MAX_VALUE**2
                shown = "…" if huge else clip(repr(value))
                raise self.refusal("value", value=shown, where=where, expected=self.text("input.expected"))
        return list(map(operator.index, numbers))


def judge_input(values: Sequence[int]) -> str:
    """The values as a judge writes them: N, then the values on one line."""
    return f"{len(values)}\n{spaced(values)}\n"


def spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
