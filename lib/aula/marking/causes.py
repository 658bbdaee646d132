"""What a class got wrong, by cause: what to teach again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aula.core.text import Note
from aula.judge.verdict import Status
from aula.marking.marking import Mark

LINKS = {
    "hints.several",
    "form.elsewhere",
    "judge.passed",
    "hints.step",
    "hints.already",
    "hints.between",
}  # sentences that name no cause


@dataclass(frozen=True)
class Cause:
    note: Note  # with `…` for whatever differs between the students
    marks: list[Mark]

    @property
    def mistake(self) -> str | None:
        first = self.marks[0].verdict
        return first.mistake if first.mistake and self.note.key == first.causes[0].key else None


def class_causes(marks: Sequence[Mark]) -> list[Cause]:
    """Commonest first. A student with two faults is under both."""
    groups: dict[str, list[tuple[Note, Mark]]] = {}
    for mark in marks:
        for note in {note.key: note for note in _own(mark) if note.key not in LINKS}.values():
            groups.setdefault(note.key, []).append((note, mark))
    causes = []
    for key, group in groups.items():
        first = group[0][0].values
        values = {
            name: value if all(note.values.get(name, value) == value for note, _ in group) else "…"
            for name, value in first.items()
        }
        causes.append(Cause(Note(key, **values), [mark for _, mark in group]))
    return sorted(causes, key=lambda cause: -len(cause.marks))


def _own(mark: Mark) -> Iterator[Note]:
    """The wrong part of an answer stands for a cause only where no cause is known."""
    verdict = mark.verdict
    if verdict.status == Status.NOT_JUDGED:
        return
    first, *others = mark.findings[: len(verdict.notes)]
    causes = [note for note in verdict.causes if note.key not in LINKS]
    is_form = verdict.part == "form" and others
    if verdict.is_evident or not verdict.test:
        yield first
    elif not is_form or verdict.mistake:
        yield from causes or [first]
    yield from others
