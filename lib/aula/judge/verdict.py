"""What the judge finds out: about a process, about one run of a program, and about the program."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import takewhile

from aula.core.text import Note
from aula.judge.task import Task, Test


class Status(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong-answer"
    COMPILE_ERROR = "compile-error"
    RUNTIME_ERROR = "runtime-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    FORBIDDEN = "forbidden"
    NOT_JUDGED = "not-judged"


# Sentences that only link others, or quote a tool.
NO_CAUSE = {
    "hints.several",
    "hints.step",
    "form.elsewhere",
    "judge.prompt",
    "crash.said",
    "crash.other",
    "crash.code",
}
OVER_LIMIT = (Status.TIME_LIMIT, Status.MEMORY_LIMIT, Status.OUTPUT_LIMIT)


@dataclass(frozen=True)
class Ending:
    """How a process ended."""

    exceeded: Status | None  # the limit that it passed
    code: int
    stdout: bytes
    stderr: bytes
    read_stdin: bool
    stalled: bool  # it was stopped by the clock, and not for its processor time


@dataclass(frozen=True)
class Run:
    task: Task
    test: Test
    output: str
    stopped: Status | None = None  # if it crashed or passed a limit
    ending: Ending | None = None  # a run in a batch has no process of its own, and so has none
    crash: str = ""  # harness.py's report on a Python program's error
    prompted: bool = False  # it gave `input` a message to show

    @property
    def passed(self) -> bool:
        return not self.stopped and self.task.accepts(self.test, self.output)

    @property
    def over_limit(self) -> bool:
        return self.stopped in OVER_LIMIT

    @property
    def wrong_parts(self) -> dict[str, Note]:
        """Of the answer. A run that was stopped gave no answer."""
        return {} if self.stopped else self.task.wrong_parts(self.test, self.output)

    @cached_property
    def wrong_aspects(self) -> list[int]:
        """The numbers of those that mean the wrong thing: all of them, if the run was stopped."""
        task, expected = self.task, self.task.expected(self.test, self.output)
        pairs = list(enumerate(zip(task.aspects(expected), task.aspects(self.output), strict=True)))
        if self.stopped:
            return [number for number, _ in pairs]
        if task.means(expected, self.output):
            return []
        return [number for number, (due, said) in pairs if not task.means(due, said)] or [len(pairs) - 1]


def first_wrong_aspect(runs: Sequence[Run]) -> int:
    """Some run must have one. Later aspects may be wrong just because this one is."""
    return min(aspect for run in runs for aspect in run.wrong_aspects)


@dataclass(frozen=True)
class Complaint:
    """A compiler's first error, in its own English."""

    said: str
    line: int = 0
    column: int = 0  # from 0


@dataclass(frozen=True)
class Score:
    passed: int
    cases: int
    only_form: bool = False  # every case that fails has the right meaning
    untried: int = 0  # these count as failed
    aspects: Sequence[
        int
    ] = ()  # for each, the cases in which it means the right thing; none, if it never ran

    @property
    def percent(self) -> int:
        """Never rounded up to 100."""
        return 100 if self.passed == self.cases else min(99, round(100 * self.passed / self.cases))


@dataclass(frozen=True)
class Verdict:
    status: Status
    notes: list[Note] = field(default_factory=list)
    line: int = 0  # where it would not compile, or stopped
    detail: str = ""  # the compiler's or the interpreter's own words, in English
    score: Score | None = None

    # The evidence.
    complaint: Complaint | None = None
    failed: Run | None = None  # the failure to show
    runs: Sequence[Run] = ()

    # What hints/ adds. It also rewords the notes, and never changes the status or the score.
    mistake: str | None = None  # a typical mistake's id
    is_evident: bool = False  # whether the first note gives a cause, rather than the wrong part
    causes: list[Note] = field(default_factory=list)
    lines: tuple[int, ...] = ()  # where the causes are

    @property
    def test(self) -> Test | None:
        return self.failed.test if self.failed else None

    @property
    def got(self) -> str | None:
        return self.failed.output if self.failed else None

    @property
    def short_runs(self) -> list[Run]:
        """Those that are made whether or not a score is counted, so that hints are the same either way."""
        return list(takewhile(lambda run: not run.test.is_long and not run.over_limit, self.runs))

    @property
    def cause(self) -> str | None:
        """A short id for what is known beyond the wrong part, from the key of its sentence."""
        explaining = self.notes if self.is_evident else self.notes[1:]
        notes = [note for note in (*self.causes, *explaining) if note.key not in NO_CAUSE]
        return cause_id(notes[0]) if notes and self.status != Status.ACCEPTED else None

    @property
    def part(self) -> str | None:
        """The most basic part of the answer that is wrong."""
        return next(iter(self.failed.wrong_parts), None) if self.failed else None


def cause_id(note: Note) -> str:
    """Equal for sentences that name the same cause, whichever hint found it."""
    key = re.sub(r"^(mistakes|misconceptions|slips|clues|habits|mirror|judge)\.", "", note.key)
    return re.sub(r"[._]", "-", key)


class Refused(Exception):
    """A program that gets its verdict without being run."""

    def __init__(
        self, status: Status, note: Note, line: int = 0, detail: str = "", complaint: Complaint | None = None
    ) -> None:
        super().__init__(status)
        self.verdict = Verdict(status, [note], line, detail, complaint=complaint)


def not_judged(key: str, **values: object) -> Refused:
    """For what is no fault of a program's, or is no program yet. It gets no score."""
    return Refused(Status.NOT_JUDGED, Note(key, **values))
