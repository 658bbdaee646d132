"""The steps of a player, made by running the very listing that it shows.

A listing is the body of a function. A line that deserves a step ends in `# label`, which names its
sentence in text.toml. For an `if`, `_yes` or `_no` is added to the label.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from textwrap import dedent
from typing import Any

from aula.hints.tracer import source_of, trace
from aula.ui import markup


@dataclass(frozen=True)
class Step:
    label: str  # the first is "start" and the last "done"
    line: int | None
    variables: dict[str, Any]
    items: tuple[Any, ...]


def body_of(function: Callable[..., object]) -> list[str]:
    """Of a function whose `def` takes one line."""
    return dedent("\n".join(source_of(function.__code__)[0][1:])).split("\n")


class Walk:
    def __init__(self, listing: Callable[[list[int]], object], values: list[int]) -> None:
        parts, header = [line.partition("  # ") for line in body_of(listing)], listing.__code__.co_firstlineno
        self.lines = [code for code, _, _ in parts]
        items = list(values)
        run = trace(listing, [items], watched=items)
        self.steps = [Step("start", None, {}, tuple(values))]
        for moment, following in pairwise([*run.moments, None]):
            assert moment
            code, _, label = parts[moment.line - header - 1]
            if code.lstrip().startswith("if "):
                label += "_yes" if following and following.line == moment.line + 1 else "_no"
            used_up = code.startswith("for ") and not following
            if label and not used_up:
                self.steps.append(Step(label, moment.line - header, moment.variables, moment.items))
        self.steps.append(Step("done", None, run.moments[-1].variables, tuple(items)))

    def count(self, label: str, index: int) -> int:
        """How many of the steps up to this one have a label that starts so."""
        return sum(step.label.startswith(label) for step in self.steps[: index + 1])

    def listing(self, index: int) -> str:
        return markup.listing(self.lines, 1, self.steps[index].line)
