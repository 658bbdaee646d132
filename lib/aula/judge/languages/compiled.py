"""What Java and C++ share: finding a compiler, and running it."""

import os
import shutil
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from aula.core.reader import to_text
from aula.judge import forbidden
from aula.judge.languages.language import Built, Language
from aula.judge.process import MB, Limits, execute, scratch
from aula.judge.syntax import code_only, without_directives
from aula.judge.task import Task
from aula.judge.verdict import Refused, not_judged

COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)


class Compiled(Language):
    compilers: tuple[str, ...]
    tiny: str  # a program that prints 42

    def __init__(self) -> None:
        self._proved: dict[str, bool] = {}  # by compiler

    @abstractmethod
    def compile(self, compiler: str, source: str, folder: Path, support: str = "") -> tuple[str, Built]:
        """What the compiler says against the source, if anything; and how to run it otherwise.
        `support` is code that an edited program needs beside its own."""

    @abstractmethod
    def refusal(self, said: str, source: str) -> Refused:
        """The verdict on a program of which the compiler said this."""

    def build(self, task: Task, source: str, folder: Path) -> Built:
        if not without_directives(code_only(source, self.name)).strip():
            raise not_judged("judge.empty")
        if task.forbids_sorting:
            forbidden.check_compiled(source, self.name)
        said, built = self.compile(self.compiler(), source, folder)
        if said:
            raise self.refusal(said, source)
        return built

    def is_sound(self) -> bool:
        """Whether the compiler builds a tiny program that then runs. macOS ships stand-ins for
        compilers that are not installed, and a MinGW may lack its libraries."""
        try:
            compiler = self.compiler()
        except Refused:  # then no compiler had a part in the verdict
            return True
        if compiler not in self._proved:
            with scratch() as folder, suppress(OSError):
                said, built = self.compile(compiler, self.tiny, folder)
                if not said and execute(built.command, folder, b"", COMPILING).stdout.strip() == b"42":
                    self._proved[compiler] = True
        return self._proved.setdefault(compiler, False)

    def compiler(self) -> str:
        """The first that is not known to be broken. Windows' own search would start in the current
        folder, among students' files."""
        folders = [Path(folder) for folder in os.get_exec_path() if Path(folder).is_absolute()]
        suffixes = (".exe", ".bat", ".cmd") if psutil.WINDOWS else ("",)
        names = [name + suffix for name in self.compilers for suffix in suffixes]
        found = list(filter(None, (shutil.which(str(folder / name)) for name in names for folder in folders)))
        for compiler in found:
            if self._proved.get(compiler, True):
                return compiler
        raise not_judged("judge.broken" if found else f"judge.no_{self.name}", name=self.title)


def compile_files(command: list[str], folder: Path, sources: Mapping[str, str]) -> str:
    """What the compiler says against the sources, by file name: nothing, if they compile."""
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    result = execute(command, folder, b"", COMPILING)
    if result.exceeded:
        raise not_judged("judge.compiler_stopped")
    if not result.code:
        return ""
    return to_text(result.stderr).strip() or str(result.code)
