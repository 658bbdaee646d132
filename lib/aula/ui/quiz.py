"""Questions with buttons: a single prediction, or a whole run of an algorithm done by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import ipywidgets as widgets

from aula.core.text import Text
from aula.hints.tracer import trace
from aula.ui import markup
from aula.ui.controls import ButtonRow, Controls, reveal
from aula.ui.picture import Picture
from aula.ui.walk import body_of


@dataclass(frozen=True)
class Question:
    prompt: str  # HTML, as is `why`
    options: Sequence[object]
    answer: object  # one of the options
    why: str
    picture: Callable[[], Picture] | None
    solved: Callable[[], Picture] | None  # takes the picture's place once the question is answered
    code: str = ""  # HTML, for a question that has no picture


def what_prints(text: Text, snippet: Callable[[], None], *wrong: str) -> Question:
    """A prediction about the body of a function, which is run for the key."""
    printed = trace(snippet, []).printed.strip().replace("\n", " ↵ ")
    why = text.html(f"snippets.{snippet.__name__}")
    listing = markup.listing(body_of(snippet))
    return Question(text.html("quiz.prints"), sorted([printed, *wrong]), printed, why, None, None, listing)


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
        self.onward = controls.button(
            self.text("player.next"), self._move_on, icon="arrow-right", button_style="primary"
        )
        fixed = [self.onward]
        if more:
            self.again = controls.button(self.text("quiz.again"), lambda: self._start(more()), icon="random")
            self.again.layout.margin = "0 0 0 auto"
            fixed.append(self.again)
        self.options = ButtonRow(controls, self._choose, *fixed, classes="aula-answers")
        # Room is kept for the feedback, so that the buttons stay under the mouse.
        said = widgets.VBox([self.feedback, controls.trouble], layout={"min_height": "50px"})
        self.widget = widgets.VBox([self.screen, self.prompt, self.options.widget, said])
        self._start(questions)

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    def _start(self, questions: Sequence[Question]) -> None:
        self.questions, self.index = questions, 0
        self.slips: set[tuple[int, int]] = set()  # question and option: the same slip counts once
        self._ask()

    def _ask(self) -> None:
        self.answered = False
        self._draw(self.question.picture)
        self.feedback.value = ""
        opening = "" if self.is_drill else self.text.html("quiz.predict")
        self.prompt.value = markup.block(f"{opening} {self.question.prompt}", "font-size:17px")
        self.options.relabel(self.question.options)
        for button in self.options.buttons:
            button.icon, button.disabled = "", False
        reveal(self.onward, False)  # last: the focus goes from it to the first answer

    def _draw(self, picture: Callable[[], Picture] | None) -> None:
        self.screen.value = markup.image(picture()) if picture else self.question.code

    def _choose(self, index: int) -> None:
        question = self.question
        if self.is_drill and self.answered:
            return  # the click arrived before the page had changed
        right = question.options[index] == question.answer
        verdict = self.text.html("quiz.right" if right else "quiz.wrong")
        self.feedback.value = markup.note("good" if right else "bad", f"{verdict} {question.why}")
        if not right:
            self.slips.add((self.index, index))
            self.options.buttons[index].icon = "times"
        if right or not self.is_drill:
            self._settle()

    def _settle(self) -> None:
        self.answered = True
        self._draw(self.question.solved)
        self.options.buttons[list(self.question.options).index(self.question.answer)].icon = "check"
        if not self.is_drill:
            return
        if self.index + 1 < len(self.questions):
            reveal(self.onward, True)  # first: the focus goes to it from the answer
        else:
            ending = self.text.html("quiz.done" if self.slips else "quiz.perfect", slips=len(self.slips))
            self.feedback.value += markup.note("info", ending)
        for button in self.options.buttons:
            button.disabled = True

    def _move_on(self) -> None:
        if self.answered and self.index + 1 < len(self.questions):
            self.index += 1
            self._ask()
