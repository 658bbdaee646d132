"""Tests in, runs out."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from aula.core.reader import to_text
from aula.judge import compare
from aula.judge.languages import python_harness as harness
from aula.judge.languages.language import Language
from aula.judge.process import ProcessResult, execute, head
from aula.judge.task import Task, Test
from aula.judge.verdict import Note, Status

OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc")

Progress = Callable[[int], None]  # told how many tests are done


@dataclass(frozen=True)
class Run:
    test: Test
    output: str
    stopped: Status | None = None  # if it crashed or passed a limit
    note: Note | None = None  # why it stopped, or why there is no output
    line: int = 0
    prompted: bool = False

    @property
    def passed(self) -> bool:
        return not self.stopped and compare.same(self.test.answer, self.output)

    @property
    def over_limit(self) -> bool:
        return self.stopped not in (None, Status.RUNTIME_ERROR)


@dataclass(frozen=True)
class Program:
    task: Task
    source: str
    language: Language
    command: list[str]

    def run(self, test: Test) -> Run:
        data, files, limits = test.input.encode(), self.task.files, self.language.limits
        with scratch() as folder:
            if files:
                (folder / files[0]).write_bytes(data)
                data = b"\n"  # something to read, so that we can tell if it tries
            result = execute(self.command, folder, data, limits)
            output = result.stdout
            if files:
                output = head(folder / files[1], limits) if (folder / files[1]).is_file() else b""
            stopped, note, line = self._why_stopped(result, folder)
            note = self._wrong_channel(result, output) or note
            return Run(test, to_text(output), stopped, note, line, (folder / harness.PROMPT_FILE).exists())

    def _why_stopped(self, result: ProcessResult, folder: Path) -> tuple[Status | None, Note | None, int]:
        crash_file = folder / harness.CRASH_FILE
        crash = crash_file.read_text(encoding="utf-8") if crash_file.exists() else ""
        if result.exceeded or (result.code and OUT_OF_MEMORY.search(crash + to_text(result.stderr))):
            exceeded = result.exceeded or Status.MEMORY_LIMIT
            return exceeded, Note(f"judge.{exceeded}"), 0
        if not result.code:
            return None, None, 0
        found = self.language.crash(self.source, result, folder)
        return Status.RUNTIME_ERROR, found.note, found.line

    def _wrong_channel(self, result: ProcessResult, output: bytes) -> Note | None:
        if not self.task.files or output.strip():
            return None
        files = dict(zip(("input", "output"), self.task.files, strict=True))
        if result.read_stdin:
            return Note("judge.uses_stdin", **files)
        if result.code or result.exceeded:
            return None
        return Note("judge.uses_stdout" if result.stdout.strip() else "judge.no_file", **files)


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="aula-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def build(task: Task, source: str, language: Language) -> Iterator[Program]:
    """Check and compile the source. Raises Refused if it cannot or may not be run."""
    source = source.replace("\r\n", "\n")
    with scratch() as folder:
        yield Program(task, source, language, language.build(task, source, folder))


def run_each(program: Program, tests: Sequence[Test], progress: Progress) -> list[Run]:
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

    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for run in pool.map(attempt, range(len(tests))):
            assert run is not None  # only tests after a hopeless one are skipped
            runs.append(run)
            progress(len(runs))
            if run.over_limit:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return runs
