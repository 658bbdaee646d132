"""Tests in, runs out."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from aula.core.reader import to_text
from aula.core.text import Note
from aula.judge import harness
from aula.judge.languages.language import Built, Language
from aula.judge.process import execute, head, scratch, workers
from aula.judge.syntax import code_only
from aula.judge.task import Task, Test
from aula.judge.verdict import Ending, Refused, Run, Status

GAP = r"\b_{4,}\b"  # in a starter, what the student is to fill in
OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc")

Progress = Callable[[int], None]  # told how many tests are done


@dataclass(frozen=True)
class Program:
    task: Task
    source: str
    language: Language
    built: Built
    stalls: Event = field(default_factory=Event)  # set once it has stalled twice on one test

    def run(self, test: Test) -> Run:
        """One slow start, as when an antivirus looks at a new program, gets a second try."""
        run = self._run_once(test)
        if run.ending and run.ending.stalled and not self.stalls.is_set():
            run = self._run_once(test)
            if run.ending and run.ending.stalled:
                self.stalls.set()
        return run

    def _run_once(self, test: Test) -> Run:
        task, limits = self.task, self.language.limits
        room = limits.output + len(test.input) + 2 * len(test.answer)
        limits = replace(limits, seconds=task.seconds or limits.seconds, output=room)
        with scratch() as folder:
            ending = execute(self.built.command, folder, lay_out(task, test, folder), limits)
            output = head(folder / task.files[1], limits) if task.files else ending.stdout
            crash = to_text(head(folder / harness.CRASH_FILE, limits)).replace("\r\n", "\n")
            prompted = (folder / harness.PROMPT_FILE).exists()
        return Run(task, test, to_text(output), _why_stopped(ending, crash), ending, crash, prompted)


def _why_stopped(ending: Ending, crash: str) -> Status | None:
    if ending.exceeded or not ending.code:
        return ending.exceeded
    is_out_of_memory = OUT_OF_MEMORY.search(crash + to_text(ending.stderr))
    return Status.MEMORY_LIMIT if is_out_of_memory else Status.RUNTIME_ERROR


def lay_out(task: Task, test: Test, folder: Path) -> bytes:
    """Put the input where the program should look for it. Returns what is to be typed."""
    if not task.files:
        return test.input.encode()
    (folder / task.files[0]).write_bytes(test.input.encode())
    return b"\n"  # something to read, so that we can tell if it tries


@contextmanager
def build(task: Task, source: str, language: Language) -> Iterator[Program]:
    """Check and compile the source. Raises Refused if it cannot or may not be run."""
    source = source.replace("\r\n", "\n")
    if "____" in source and (gap := re.search(GAP, code := code_only(source, language.name))):
        raise Refused(Status.NOT_JUDGED, Note("judge.gap"), code.count("\n", 0, gap.start()) + 1)
    with scratch() as folder:
        yield Program(task, source, language, language.build(task, source, folder))


def run_each(
    program: Program, tests: Sequence[Test], progress: Progress = lambda _: None, done: int = 0
) -> list[Run]:
    """All the tests, or those up to the first that passes a limit."""
    runs: list[Run] = []
    hopeless: list[int] = []  # the tests on which it has passed a limit

    def attempt(index: int) -> Run | None:
        if any(other < index for other in hopeless):
            return None
        run = program.run(tests[index])
        if run.over_limit:
            hopeless.append(index)
        return run

    with workers() as pool:
        for run in pool.map(attempt, range(len(tests))):
            assert run is not None  # only tests after a hopeless one are skipped
            runs.append(run)
            progress(done + len(runs))
            if run.over_limit:
                break
    return runs
