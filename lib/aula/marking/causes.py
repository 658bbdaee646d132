"""What a class got wrong, by cause: what to teach again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aula.core.text import Note, Text
from aula.judge.verdict import NO_CAUSE, Status, cause_id
from aula.marking.attempt import Attempt
from aula.marking.marking import Mark

# They say where to look, and name no cause.
PLACES = {"hints.already", "hints.already_after", "hints.between", "slips.line"}


@dataclass(frozen=True)
class Cause:
    note: Note  # with `…` for whatever differs between the students
    cases: list[tuple[Mark, Attempt]]

    @property
    def text(self) -> Text:
        return self.cases[0][1].item.text

    @property
    def students(self) -> int:
        return len({id(mark) for mark, _ in self.cases})

    @property
    def mistake(self) -> str | None:
        first = self.cases[0][1].verdict
        return first.mistake if first.mistake and self.note.key == first.causes[0].key else None


def class_causes(marks: Sequence[Mark]) -> list[Cause]:
    """Commonest first. A student with two faults is under both."""
    groups: dict[tuple[str, str], list[tuple[Note, Mark, Attempt]]] = {}
    for mark in marks:
        for attempt in mark.attempts:
            for note in {note.key: note for note in _own(attempt)}.values():
                is_of_this_task = note.key.startswith(("parts.", "outputs."))  # it means nothing in another
                key = cause_id(note), attempt.item.title if is_of_this_task else ""
                groups.setdefault(key, []).append((note, mark, attempt))
    causes = [
        Cause(_common([note for note, *_ in group]), [case[1:] for case in group])
        for group in groups.values()
    ]
    return sorted(causes, key=lambda cause: -cause.students)


def _common(notes: Sequence[Note]) -> Note:
    first = notes[0]
    differing = {
        name: "…"
        for name, value in first.values.items()
        if any(note.values.get(name, value) != value for note in notes)
    }
    return Note(first.key, **first.values | differing)


def _own(attempt: Attempt) -> Iterator[Note]:
    """The wrong part of an answer stands for a cause only where no cause is known."""
    verdict = attempt.verdict
    if verdict.status == Status.NOT_JUDGED:
        return
    first, *others = attempt.counted(verdict.notes)
    causes = [note for note in verdict.causes if note.key not in NO_CAUSE | PLACES]
    is_form = verdict.part == "form" and others
    if verdict.is_evident or not (verdict.test or attempt.is_solved):
        yield first
    elif verdict.test and (not is_form or verdict.mistake):
        yield from causes or [first]
    yield from (note for note in others if note.key != "form.elsewhere")
