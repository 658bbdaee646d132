"""What Java and C++ share: finding a compiler, and running it."""

import os
import re
import shutil
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

import psutil

from aula.core.reader import to_text
from aula.judge import forbidden
from aula.judge.edits.code import Code
from aula.judge.edits.edit import Slip
from aula.judge.edits.switches import blamed, host_of, with_fuel, with_switches
from aula.judge.languages.language import Built, Edits, Language, Variant
from aula.judge.languages.tokens import code_only
from aula.judge.process import MB, Limits, execute, scratch
from aula.judge.task import Task
from aula.judge.verdict import Note, Refused, Status

COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)


class Compiled(Language):
    search_seconds = 90
    compilers: tuple[str, ...]
    tiny: str  # a program that prints 42
    missing: Note  # what to install

    def __init__(self) -> None:
        self._proved: dict[str, bool] = {}  # by compiler

    @abstractmethod
    def compile(self, compiler: str, source: str, folder: Path, switched: bool) -> tuple[str, Built]:
        """What the compiler says against the source, if anything; and how to run it otherwise."""

    @abstractmethod
    def refusal(self, said: str, source: str) -> Refused: ...

    def build(self, task: Task, source: str, folder: Path) -> Built:
        if not code_only(source, self.name).strip():
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        if task.forbids_sorting:
            forbidden.check_compiled(source, self.name)
        said, built = self.compile(self._compiler(), source, folder, switched=False)
        if said:
            raise self.refusal(said, source)
        return built

    def build_variants(self, code: Code, wanted: Sequence[Edits], folder: Path) -> dict[Edits, Variant]:
        groups: dict[Edits, list[Edits]] = {}  # by the edits that no switch can hold
        for edits in wanted:
            fixed = tuple(each for each in edits if not all(host_of(code, change) for change in each.changes))
            groups.setdefault(fixed, []).append(edits)
        variants: dict[Edits, Variant] = {}
        for fixed, group in groups.items():
            if all(each.slip == Slip.LOCAL for each in fixed):  # only these are worth a build each
                variants |= self._build_together(code, group, folder)
        return variants

    def _build_together(self, code: Code, wanted: list[Edits], folder: Path) -> dict[Edits, Variant]:
        while wanted:
            numbers = {edit: n for n, edit in enumerate(dict.fromkeys(chain.from_iterable(wanted)))}
            source = with_fuel(self.parse(with_switches(code, dict(enumerate(numbers)))))
            said, built = self.compile(self._compiler(), source, Path(mkdtemp(dir=folder)), switched=True)
            if not said:
                return {
                    edits: Variant(built.in_batch.command, " ".join(str(numbers[each]) for each in edits))
                    for edits in wanted
                }
            if "too large" in said and (half := len(wanted) // 2):  # Java's limit for one method
                first, second = wanted[:half], wanted[half:]
                return self._build_together(code, first, folder) | self._build_together(code, second, folder)
            broken = blamed(source, set(map(int, re.findall(r"\.(?:java|cpp):(\d+):", said))))
            wanted = [
                edits for edits in wanted if broken and not any(numbers[each] in broken for each in edits)
            ]
        return {}

    def is_sound(self) -> bool:
        """Whether the compiler builds a tiny program that then runs. macOS ships stand-ins for
        compilers that are not installed, and a MinGW may lack its libraries."""
        try:
            compiler = self._compiler()
        except Refused:  # then no compiler had a part in the verdict
            return True
        if compiler not in self._proved:
            with scratch() as folder, suppress(OSError):
                said, built = self.compile(compiler, self.tiny, folder, switched=False)
                if not said and execute(built.command, folder, b"", COMPILING).stdout.strip() == b"42":
                    self._proved[compiler] = True
        return self._proved.setdefault(compiler, False)

    def _compiler(self) -> str:
        """The first that is not known to be broken. Windows' own search would start in the current
        folder, among students' files."""
        folders = [Path(folder) for folder in os.get_exec_path() if Path(folder).is_absolute()]
        suffixes = (".exe", ".bat", ".cmd") if psutil.WINDOWS else ("",)
        names = [name + suffix for name in self.compilers for suffix in suffixes]
        found = list(filter(None, (shutil.which(str(folder / name)) for name in names for folder in folders)))
        if compiler := next((each for each in found if self._proved.get(each, True)), None):
            return compiler
        raise Refused(Status.NOT_JUDGED, Note("judge.broken", name=self.title) if found else self.missing)


def compile_files(command: list[str], folder: Path, sources: Mapping[str, str]) -> str:
    """What the compiler says against the sources, by file name: nothing, if they compile."""
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    result = execute(command, folder, b"", COMPILING)
    if result.exceeded:
        raise Refused(Status.NOT_JUDGED, Note("judge.compiler_stopped"))
    return (to_text(result.stderr).strip() or str(result.code)) if result.code else ""
