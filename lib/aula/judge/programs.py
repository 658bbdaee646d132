"""A program in Python, Java or C++, ready to be run on one input after another."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from aula.core.problem import Problem, judge_input
from aula.core.reader import to_text
from aula.core.text import clip
from aula.judge import harness, rules
from aula.judge.errors import Crash, explain_crash, explain_syntax, line_of, names_in, parse, syntax_error
from aula.judge.exam import Exam, Values
from aula.judge.process import MB, Ended, Limits, execute, head
from aula.judge.tokens import code_only, java_names
from aula.judge.verdict import Note, Refused

LANGUAGES = {".py": "python", ".java": "java", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp"}
COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)
JAVA = Limits(seconds=5, memory=384 * MB, address_space=None)  # the JVM reserves gigabytes; -Xmx caps it
JAVA_FLAGS = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JAVA_UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "sun.stdout")]
OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc")


@dataclass(frozen=True)
class Run:
    """A program's run on one input."""

    values: Values
    output: str
    stopped: str | None = None  # the verdict, if it crashed or passed a limit
    note: Note | None = None  # why it stopped, or why there is no output
    line: int = 0
    prompted: bool = False


@dataclass(frozen=True)
class Program:
    problem: Problem
    command: list[str]
    limits: Limits
    source: str

    def run(self, values: Values) -> Run:
        data = judge_input(values).encode()
        with scratch() as folder:
            if self.problem.uses_files:
                (folder / self.problem.input_file).write_bytes(data)
                data = b"\n"  # something to read, so that we can tell if it tries
            ended = execute(self.command, folder, data, self.limits)
            output = ended.stdout
            if self.problem.uses_files:
                path = folder / self.problem.output_file
                output = head(path, self.limits) if path.is_file() else b""
            stopped, note, line = self._why_stopped(ended, folder)
            note = self._wrong_channel(ended, output) or note
            return Run(values, to_text(output), stopped, note, line, (folder / harness.PROMPT_FILE).exists())

    def _why_stopped(self, ended: Ended, folder: Path) -> tuple[str | None, Note | None, int]:
        crash_file = folder / harness.CRASH_FILE
        crash = crash_file.read_text(encoding="utf-8") if crash_file.exists() else ""
        stderr = to_text(ended.stderr)
        if ended.exceeded or (ended.code and OUT_OF_MEMORY.search(crash + stderr)):
            exceeded = ended.exceeded or "memory-limit"
            return exceeded, Note(f"judge.{exceeded}"), 0
        if not ended.code:
            return None, None, 0
        if crash.count("\n") >= 3:
            kind, line, name, message = crash.split("\n", 3)
            code, names = line_of(self.source, int(line)), names_in(parse(self.source))
            return "runtime-error", explain_crash(Crash(kind, message, name, code, *names)), int(line)
        place = re.search(r"^\s+at (?!java)\S+\.java:([0-9]+)", stderr, re.MULTILINE)
        said = re.search(r"(?:Exception in thread \S+|^(?!Picked up)) *(.+)", stderr, re.MULTILINE)
        note = Note("crash.said", message=clip(said[1], 160)) if said else Note("crash.code", code=ended.code)
        return "runtime-error", note, int(place[1]) if place else 0

    def _wrong_channel(self, ended: Ended, output: bytes) -> Note | None:
        if not self.problem.uses_files or output.strip():
            return None
        files = {"input": self.problem.input_file, "output": self.problem.output_file}
        if ended.read_stdin:
            return Note("judge.uses_stdin", **files)
        if ended.code or ended.exceeded:
            return None
        return Note("judge.uses_stdout" if ended.stdout.strip() else "judge.no_file", **files)


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="aula-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def build(exam: Exam, source: str, language: str = "python") -> Iterator[Program]:
    """Check and compile the source. Raises Refused if it cannot or may not be run."""
    source = source.replace("\r\n", "\n")
    with scratch() as folder:
        if language == "python":
            yield Program(exam.problem, _python(exam, source, folder), Limits(), source)
            return
        if not code_only(source, language).strip():
            raise Refused("not-judged", Note("judge.empty"))
        if exam.forbids_sorting:
            rules.check_compiled(source, language)
        if language == "java":
            yield Program(exam.problem, _java(source, folder), JAVA, source)
        else:
            yield Program(exam.problem, _cpp(source, folder), Limits(), source)


def _python(exam: Exam, source: str, folder: Path) -> list[str]:
    if error := syntax_error(source):
        raise Refused("compile-error", explain_syntax(error, source), error.lineno or 0)
    tree = parse(source)
    if not tree.body:
        raise Refused("not-judged", Note("judge.empty"))
    rules.check_python(tree, exam.forbids_sorting)
    path = folder / "program.py"
    path.write_text(source, encoding="utf-8")
    # Only the standard library, as on a real judge. On Windows a venv's python.exe is a launcher
    # that starts a second process; the base interpreter saves that.
    python = getattr(sys, "_base_executable", sys.executable)
    return [python, "-I", "-S", "-X", "utf8", harness.__file__, str(path)]


def _java(source: str, folder: Path) -> list[str]:
    javac = _compiler("javac")
    java = shutil.which("java", path=Path(javac).resolve().parent) or _compiler("java")
    name, main = java_names(source)
    flags = [f"-J{flag}" for flag in [*JAVA_FLAGS, "-Duser.language=en"]]
    _compile([javac, *flags, "-encoding", "UTF-8", "-d", "."], folder / f"{name}.java", source)
    return [java, *JAVA_FLAGS, *JAVA_UTF8, "-Xmx128m", "-cp", str(folder), main]


def _cpp(source: str, folder: Path) -> list[str]:
    _compile([_compiler("g++", "clang++"), "-O1", "-w", "-o", "program.exe"], folder / "program.cpp", source)
    return [str(folder / "program.exe")]


def _compiler(*names: str) -> str:
    for name in names:
        if (path := shutil.which(name)) and _works(path):
            return path
    raise Refused("not-judged", Note("judge.no_compiler", name=names[0]))


@cache
def _works(compiler: str) -> bool:
    """macOS ships stand-ins for compilers that are not installed."""
    flag = "-version" if "java" in Path(compiler).name else "--version"
    try:
        return subprocess.run([compiler, flag], capture_output=True, timeout=30).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def _compile(command: list[str], path: Path, source: str) -> None:
    path.write_text(source, encoding="utf-8")
    ended = execute([*command, path.name], path.parent, b"", COMPILING)
    if ended.exceeded:
        raise Refused("not-judged", Note("judge.compiler_stopped"))
    if ended.code:
        said = to_text(ended.stderr).strip()
        first = re.search(r"\.(?:java|cpp):([0-9]+):(?:[0-9]+:)? (?:fatal )?error: (.*)", said)
        note = Note(
            "judge.compiler_said", message=clip(first[2].strip() if first else " ".join(said.split()), 200)
        )
        raise Refused("compile-error", note, int(first[1]) if first else 0)
