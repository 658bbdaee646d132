"""What every notebook can call. Each lesson publishes these under names in its own language."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import TypeVar

from aula.core.cases import load_cases, local_data
from aula.core.errors import InputError
from aula.core.problem import judge_input
from aula.ui import markup
from aula.ui.breaker import BreakStage, wrong_programs
from aula.ui.lesson import Lesson
from aula.ui.panel import Panel, Stage
from aula.ui.quiz import Question, Quiz
from aula.ui.view import Controls, show, show_html

Key = TypeVar("Key")
Item = TypeVar("Item")


class Toolbox:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.problem, self.text = lesson, lesson.problem, lesson.problem.text
        # Taken now: a lesson may later move to a scratch folder.
        self.folder, self.data = Path.cwd(), local_data(self.problem)

    def cases(self) -> list[tuple[str, str]]:
        return [(judge_input(case.values), case.answer) for case in load_cases(self.problem, self.data)]

    def sample(self, number: int, /) -> str:
        samples = [case for case in load_cases(self.problem, self.data) if case.is_sample]
        return judge_input(self.pick(dict(enumerate(samples, 1)), number).values)

    def predict(self, name: str, /) -> None:
        question = self.pick(self.lesson.predictions, name)()
        prompt = html.unescape(re.sub("<[^>]+>", "", question.prompt))
        show_html(markup.note("info", f"{self.text.html('quiz.predict')} {question.prompt}"), prompt)
        show(Quiz(Controls(self.text), [question]).widget, prompt, [question.picture()])

    def drill(self) -> None:
        def fresh() -> list[Question]:
            return list(self.lesson.drill(Random()))

        still = self.lesson.drill(Random(1))[0].picture()
        show(Quiz(Controls(self.text), fresh(), fresh).widget, self.text("drill.summary"), [still])

    def check(self, name: str, function: Callable[..., object], /) -> None:
        kind, notes = self.pick(self.lesson.exercises, name).check(self.function(function))
        body = "<br>".join(note.html(self.text) for note in notes)
        show_html(markup.note(kind, body), " ".join(note.plain(self.text) for note in notes))

    def break_program(self, number: int, /) -> None:
        source = self.pick(wrong_programs(self.lesson), number)
        show_html(
            markup.titled(self.text("breaker.title", number=number), markup.pre(html.escape(source))), source
        )
        self.panel(lambda _: BreakStage(self.lesson, number), None)

    def panel(self, stage: Callable[[Panel], Stage], values: Iterable[int] | None) -> None:
        cases = load_cases(self.problem, self.data)
        if values is None:
            values = cases[0].values if cases else [self.problem.min_value]
        Panel(self.problem, cases, self.folder, stage, self.problem.checked(values)).display()

    def pick(self, table: Mapping[Key, Item], key: Key) -> Item:
        if key not in list(table):
            raise InputError(self.text("ui.unknown", value=repr(key), known=", ".join(map(repr, table))))
        return table[key]

    def function(self, function: Callable[..., object]) -> Callable[..., object]:
        if not callable(function):
            raise InputError(self.text("ui.not_function"))
        return function
