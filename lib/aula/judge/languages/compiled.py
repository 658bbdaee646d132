"""What Java and C++ share: finding a compiler, and running it."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from aula.core.reader import to_text
from aula.core.text import clip
from aula.judge import forbidden
from aula.judge.languages.language import Language, last_words
from aula.judge.languages.tokens import code_only
from aula.judge.process import MB, Limits, ProcessResult, execute
from aula.judge.task import Task
from aula.judge.verdict import Note, Refused, Status

COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)


class Compiled(Language):
    def check(self, task: Task, source: str) -> None:
        if not code_only(source, self.name).strip():
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        if task.forbids_sorting:
            forbidden.check_compiled(source, self.name)

    def crash(self, source: str, result: ProcessResult, folder: Path) -> tuple[Note, int]:
        return last_words(result)


def find_compiler(*names: str) -> str:
    for name in names:
        if (path := shutil.which(name)) and _works(path):
            return path
    raise Refused(Status.NOT_JUDGED, Note("judge.no_compiler", name=names[0]))


@cache
def _works(compiler: str) -> bool:
    """macOS ships stand-ins for compilers that are not installed."""
    flag = "-version" if "java" in Path(compiler).name else "--version"
    try:
        return subprocess.run([compiler, flag], capture_output=True, timeout=30).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def compile_file(command: list[str], path: Path, source: str) -> None:
    path.write_text(source, encoding="utf-8")
    result = execute([*command, path.name], path.parent, b"", COMPILING)
    if result.exceeded:
        raise Refused(Status.NOT_JUDGED, Note("judge.compiler_stopped"))
    if result.code:
        said = to_text(result.stderr).strip()
        first = re.search(r"\.(?:java|cpp):([0-9]+):(?:[0-9]+:)? (?:fatal )?error: (.*)", said)
        note = Note(
            "judge.compiler_said", message=clip(first[2].strip() if first else " ".join(said.split()), 200)
        )
        raise Refused(Status.COMPILE_ERROR, note, int(first[1]) if first else 0)
