"""Break this program: a stage that runs a wrong program on the panel's values."""

from fnmatch import fnmatch

import ipywidgets as widgets

from aula.judge import compare
from aula.judge.programs import build
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.report import marked
from aula.ui.style import Picture

MAX_VALUES = 200


def wrong_programs(lesson: Lesson) -> dict[int, str]:
    """The source of each [programs.N] in the lesson's text.toml."""
    table = lesson.problem.text.table
    return {int(key.split(".")[1]): table[key] for key in table if fnmatch(key, "programs.*.code")}


class BreakStage:
    def __init__(self, lesson: Lesson, number: int) -> None:
        self.lesson, self.number = lesson, number
        self.widget = widgets.HTML()

    def show(self, values: list[int]) -> list[Picture]:
        problem, text = self.lesson.problem, self.lesson.problem.text
        picture = self.lesson.picture(values)
        if not 1 <= len(values) <= MAX_VALUES:
            body = markup.note("info", text.html("breaker.size", most=MAX_VALUES))
        else:
            with build(self.lesson.exam, wrong_programs(self.lesson)[self.number]) as program:
                got = program.run(tuple(values)).output
            expected = problem.answer(values)
            body = markup.titled(text("breaker.output"), marked(problem, got, expected))
            if compare.same(expected, got):
                body += markup.note("info", text.html("breaker.holds"))
            else:
                keys = ["breaker.broken", f"programs.{self.number}.flaw"]
                body += markup.note("good", "<br>".join(map(text.html, keys)))
        self.widget.value = body + markup.image(picture)
        return [picture]
