"""What Java and C++ share: finding a compiler, and running it."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

from aula.core.reader import to_text
from aula.judge import forbidden
from aula.judge.languages.language import Language
from aula.judge.languages.tokens import code_only
from aula.judge.process import MB, Limits, execute
from aula.judge.task import Task
from aula.judge.verdict import Note, Refused, Status

COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)


class Compiled(Language):
    def check(self, task: Task, source: str) -> None:
        if not code_only(source, self.name).strip():
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        if task.forbids_sorting:
            forbidden.check_compiled(source, self.name)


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


def compile_file(command: list[str], path: Path, source: str) -> str:
    """What the compiler says against the source: nothing, if it compiles."""
    path.write_text(source, encoding="utf-8")
    result = execute([*command, path.name], path.parent, b"", COMPILING)
    if result.exceeded:
        raise Refused(Status.NOT_JUDGED, Note("judge.compiler_stopped"))
    return (to_text(result.stderr).strip() or str(result.code)) if result.code else ""
