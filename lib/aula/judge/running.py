"""Tests in, runs out."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from aula.core.reader import to_text
from aula.judge import compare
from aula.judge.languages import python_harness as harness
from aula.judge.languages.language import Built, Language
from aula.judge.languages.tokens import code_only
from aula.judge.process import WORKERS, ProcessResult, execute, head, scratch
from aula.judge.task import Task, Test
from aula.judge.verdict import OVER_LIMIT, Finding, Note, Refused, Status

GAP = r"\b_{4,}\b"  # in a starter, what the student is to fill in
OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc")

Progress = Callable[[int], None]  # told how many tests are done


@dataclass(frozen=True)
class Run:
    test: Test
    output: str
    stopped: Status | None = None  # if it crashed or passed a limit
    finding: Finding | None = None  # why it stopped, or why there is no output
    prompted: bool = False
    rehearsed: bool = False  # in a batch, which tells only the output and whether it stopped

    @property
    def passed(self) -> bool:
        return not self.stopped and compare.same(self.test.answer, self.output)

    @property
    def over_limit(self) -> bool:
        return self.stopped in OVER_LIMIT


@dataclass(frozen=True)
class Program:
    task: Task
    source: str
    language: Language
    built: Built
    stalls: Event = field(default_factory=Event)  # set once it has stalled twice on one test

    def run(self, test: Test) -> Run:
        """One slow start, as when an antivirus looks at a new program, gets a second try."""
        run, stalled = self._run_once(test)
        if stalled and not self.stalls.is_set():
            run, stalled = self._run_once(test)
            if stalled:
                self.stalls.set()
        return run

    def _run_once(self, test: Test) -> tuple[Run, bool]:
        files, limits = self.task.files, self.language.limits
        limits = replace(limits, output=limits.output + len(test.input) + 2 * len(test.answer))
        with scratch() as folder:
            result = execute(self.built.command, folder, lay_out(self.task, test, folder), limits)
            output = result.stdout
            if files:
                output = head(folder / files[1], limits) if (folder / files[1]).is_file() else b""
            stopped, finding = self._why_stopped(result, folder)
            finding = self._wrong_channel(result, output) or finding
            prompted = (folder / harness.PROMPT_FILE).exists()
            return Run(test, to_text(output), stopped, finding, prompted), result.stalled

    def _why_stopped(self, result: ProcessResult, folder: Path) -> tuple[Status | None, Finding | None]:
        crash_file = folder / harness.CRASH_FILE
        crash = crash_file.read_text(encoding="utf-8") if crash_file.exists() else ""
        if result.exceeded or (result.code and OUT_OF_MEMORY.search(crash + to_text(result.stderr))):
            exceeded = result.exceeded or Status.MEMORY_LIMIT
            return exceeded, Finding(Note(f"judge.{exceeded}"))
        if not result.code:
            return None, None
        return Status.RUNTIME_ERROR, self.language.crash(self.source, result, folder)

    def _wrong_channel(self, result: ProcessResult, output: bytes) -> Finding | None:
        if not self.task.files or output.strip():
            return None
        files = dict(zip(("input", "output"), self.task.files, strict=True))
        shows_answer = re.search(rb"[0-9]", result.stdout)
        if result.read_stdin and not (shows_answer and files["input"] in self.source):
            return Finding(Note("judge.uses_stdin", **files))
        if result.code or result.exceeded:
            return None
        if shows_answer:
            return Finding(Note("judge.uses_stdout", **files))
        return Finding(Note("judge.no_file", **files))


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


def run_each(program: Program, tests: Sequence[Test], progress: Progress, done: int = 0) -> list[Run]:
    """All the tests, or those up to the first that passes a limit."""
    runs: list[Run] = []
    hopeless: list[int] = []

    def attempt(index: int) -> Run | None:
        if any(other < index for other in hopeless):
            return None
        run = program.run(tests[index])
        if run.over_limit:
            hopeless.append(index)
        return run

    pool = ThreadPoolExecutor(WORKERS)
    try:
        for run in pool.map(attempt, range(len(tests))):
            assert run is not None  # only tests after a hopeless one are skipped
            runs.append(run)
            progress(done + len(runs))
            if run.over_limit:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return runs
