"""Questions with buttons: a single prediction, or a whole run of an algorithm done by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import ipywidgets as widgets

from aula.ui import markup
from aula.ui.style import Picture
from aula.ui.view import Controls, relabel, row

MAX_OPTIONS = 8


@dataclass(frozen=True)
class Question:
    prompt: str  # HTML, as is `why`
    options: Sequence[object]
    answer: object  # one of the options
    why: str
    picture: Callable[[], Picture]
    solved: Callable[[], Picture]  # shown once the last question is answered


class Quiz:
    """A wrong answer is explained and the question stays; a right one moves on."""

    def __init__(
        self,
        controls: Controls,
        questions: Sequence[Question],
        more: Callable[[], Sequence[Question]] | None = None,
    ) -> None:
        self.text = controls.text
        self.is_drill = more is not None
        self.prompt, self.screen, self.feedback = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.buttons = [
            controls.button(
                "", partial(self._choose, i), layout={"width": "auto", "min_width": "64px", "height": "38px"}
            )
            for i in range(MAX_OPTIONS)
        ]
        parts = [self.screen, self.prompt, row(*self.buttons), self.feedback, controls.trouble]
        if more:
            self.again = controls.button(self.text("quiz.again"), lambda: self._start(more()), icon="random")
            parts.insert(0, row(self.again))
        self.widget = widgets.VBox(parts)
        self._start(questions)

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    def _start(self, questions: Sequence[Question]) -> None:
        self.questions, self.index, self.slips = questions, 0, 0
        self.feedback.value = ""
        self._ask()

    def _ask(self) -> None:
        self.screen.value = markup.image(self.question.picture())
        self.prompt.value = markup.block(self.question.prompt, "font-size:18px") if self.is_drill else ""
        relabel(self.buttons, self.question.options)

    def _choose(self, index: int) -> None:
        if not self.buttons[index].description:  # a double click, on a button that has just gone
            return
        question = self.question
        right = question.options[index] == question.answer
        verdict = self.text.html("quiz.right" if right else "quiz.wrong")
        self.feedback.value = markup.note("good" if right else "bad", f"{verdict} {question.why}")
        self.slips += not right
        if self.is_drill and not right:
            return
        if self.index + 1 < len(self.questions):
            self.index += 1
            self._ask()
            return
        solved = markup.image(question.solved())
        if self.is_drill:
            ending = self.text.html("quiz.done" if self.slips else "quiz.perfect", slips=self.slips)
            self.screen.value, self.prompt.value = solved, markup.note("info", ending)
            relabel(self.buttons, [])
        else:
            self.feedback.value += solved
            for button, option in zip(self.buttons, question.options, strict=False):
                button.icon = "check" if option == question.answer else ""
