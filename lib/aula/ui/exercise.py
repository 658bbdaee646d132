"""Check a student's function against a reference on a few examples."""

import copy
import inspect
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
    shortcuts: Sequence[str] = ()  # built-ins that would do the exercise for the student

    def check(self, function: Callable[..., object]) -> tuple[str, list[Note]]:
        """The kind of note to show, and its sentences."""
        if name := shortcut_in(function, self.shortcuts):
            return "bad", [Note("exercise.forbidden", name=name)]
        results = []
        for example in self.examples:
            call = f"{getattr(function, '__name__', '')}({example!r})"
            run = trace(function, [copy.copy(example)])
            if run.trouble:
                return "bad", [Note("exercise.stopped", call=call), run.trouble]
            results.append((call, self.reference(example), run.result))
        if all(got is None for _, _, got in results):
            return "info", [Note("exercise.todo")]
        for call, expected, got in results:
            if got != expected:
                shown = clip(reprlib.repr(got), 80)
                return "bad", [Note("exercise.wrong", call=call, expected=repr(expected), got=shown)]
        return "good", [Note("exercise.right", count=len(self.examples))]


def shortcut_in(function: Callable[..., object], names: Sequence[str]) -> str | None:
    """The first of these names that the function uses and the student has not defined."""
    if not inspect.isfunction(function):
        return None
    used = set(function.__code__.co_names) - function.__globals__.keys()
    return next((name for name in names if name in used), None)
