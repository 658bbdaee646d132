"""Questions with buttons: a single prediction, or a whole run of an algorithm done by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import ipywidgets as widgets

from aula.ui import markup
from aula.ui.style import Picture
from aula.ui.view import Controls, relabel, reveal, row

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
    """A prediction shows its answer after any click. In a drill, which can ask for `more` questions,
    a wrong answer is explained and stays to be tried again, and a right one opens the way on."""

    def __init__(
        self,
        controls: Controls,
        questions: Sequence[Question],
        more: Callable[[], Sequence[Question]] | None = None,
    ) -> None:
        self.text = controls.text
        self.is_drill = more is not None
        self.prompt, self.screen, self.feedback = widgets.HTML(), widgets.HTML(), widgets.HTML()
        size = {"width": "auto", "min_width": "64px", "height": "38px"}
        self.buttons = [
            controls.button("", partial(self._choose, i), layout=size) for i in range(MAX_OPTIONS)
        ]
        # A button of its own, so that a double click cannot answer a question unseen.
        self.onward = controls.button(
            self.text("player.next"), self._move_on, icon="arrow-right", button_style="primary"
        )
        parts = [self.screen, self.prompt, row(*self.buttons, self.onward), self.feedback, controls.trouble]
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
        self._ask()

    def _ask(self) -> None:
        self.answered = False
        self.screen.value, self.feedback.value = markup.image(self.question.picture()), ""
        self.prompt.value = markup.block(self.question.prompt, "font-size:18px") if self.is_drill else ""
        relabel(self.buttons, self.question.options)
        for button in self.buttons:
            button.icon, button.disabled = "", False
        reveal(self.onward, False)

    def _choose(self, index: int) -> None:
        question = self.question
        if index >= len(question.options) or (self.is_drill and self.answered):
            return  # the click arrived before the page had changed
        right = question.options[index] == question.answer
        verdict = self.text.html("quiz.right" if right else "quiz.wrong")
        self.feedback.value = markup.note("good" if right else "bad", f"{verdict} {question.why}")
        self.slips += not right
        if self.is_drill and not right:
            return
        self.answered = True
        for button, option in zip(self.buttons, question.options, strict=False):
            button.icon, button.disabled = "check" if option == question.answer else "", self.is_drill
        if not self.is_drill:
            self.feedback.value += markup.image(question.solved())
        elif self.index + 1 < len(self.questions):
            reveal(self.onward, True)
        else:
            ending = self.text.html("quiz.done" if self.slips else "quiz.perfect", slips=self.slips)
            self.feedback.value += markup.note("info", ending) + markup.image(question.solved())

    def _move_on(self) -> None:
        if self.answered and self.index + 1 < len(self.questions):
            self.index += 1
            self._ask()
