"""Check a student's function against a reference on a few examples."""

import copy
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from aula.core.text import clip
from aula.judge.forbidden import shortcut_in
from aula.judge.tracer import brief, trace
from aula.judge.verdict import Note


@dataclass(frozen=True)
class Outcome:
    kind: str  # of note to show
    note: Note
    printed: str = ""  # by the call that the note is about
    error: BaseException | None = None


@dataclass(frozen=True)
class Exercise:
    reference: Callable[..., object]
    examples: Sequence[Any]  # the one argument of each call
    shortcuts: Collection[str] = ()  # names that would do the exercise for the student

    def check(self, function: Callable[..., object]) -> Outcome:
        if name := shortcut_in(function, self.shortcuts):
            return Outcome("bad", Note("exercise.forbidden", name=name))
        runs = []
        for example in self.examples:
            call = f"{getattr(function, '__name__', '')}({example!r})"
            run = trace(function, [copy.copy(example)])
            if run.error:
                return Outcome("bad", Note("exercise.stopped", call=call), run.printed, run.error)
            runs.append((call, self.reference(example), run))
        if all(run.result is None for _, _, run in runs):
            return Outcome("info", Note("exercise.todo"), runs[0][2].printed)
        for call, expected, run in runs:
            if run.result != expected:
                got = clip(brief(run.result), 80)
                note = Note("exercise.wrong", call=call, expected=repr(expected), got=got)
                return Outcome("bad", note, run.printed)
        return Outcome("good", Note("exercise.right", count=len(self.examples)))
