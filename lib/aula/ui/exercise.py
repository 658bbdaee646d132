"""Check a student's function against a reference on a few examples."""

import copy
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from aula.core.text import clip
from aula.judge.tracer import trace
from aula.judge.verdict import Note


@dataclass(frozen=True)
class Exercise:
    reference: Callable[..., object]
    examples: Sequence[Any]  # the one argument of each call

    def check(self, function: Callable[..., object]) -> tuple[str, list[Note]]:
        """The kind of note to show, and its sentences."""
        for number, example in enumerate(self.examples):
            call = f"{getattr(function, '__name__', '')}({example!r})"
            expected = self.reference(example)
            run = trace(function, [copy.copy(example)])
            if run.trouble:
                return "bad", [Note("exercise.stopped", call=call), run.trouble]
            if run.result is None and number == 0:
                return "info", [Note("exercise.todo")]
            if run.result != expected:
                got = clip(reprlib.repr(run.result), 80)
                return "bad", [Note("exercise.wrong", call=call, expected=repr(expected), got=got)]
        return "good", [Note("exercise.right", count=len(self.examples))]
