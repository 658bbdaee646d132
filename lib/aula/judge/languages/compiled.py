"""What Java and C++ share: finding a compiler, and running it."""

import re
import shutil
import subprocess
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from aula.core.reader import to_text
from aula.judge import forbidden
from aula.judge.edits.code import Code
from aula.judge.edits.edit import Slip
from aula.judge.edits.switches import blamed, host_of, with_fuel, with_switches
from aula.judge.languages.language import Built, Edits, Language, Variant
from aula.judge.languages.tokens import code_only
from aula.judge.process import MB, Limits, execute
from aula.judge.task import Task
from aula.judge.verdict import Note, Refused, Status

COMPILING = Limits(seconds=30, memory=2048 * MB, output=64 * MB, address_space=None)


class Compiled(Language):
    search_seconds = 90
    missing: Note  # what to install

    @abstractmethod
    def compile(self, source: str, folder: Path, switched: bool) -> tuple[str, Built]:
        """What the compiler says against the source, if anything; and how to run it otherwise."""

    @abstractmethod
    def refusal(self, said: str, source: str) -> Refused: ...

    def build(self, task: Task, source: str, folder: Path) -> Built:
        if not code_only(source, self.name).strip():
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        if task.forbids_sorting:
            forbidden.check_compiled(source, self.name)
        said, built = self.compile(source, folder, switched=False)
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
            said, built = self.compile(source, Path(mkdtemp(dir=folder)), switched=True)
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

    def find_compiler(self, *names: str) -> str:
        for name in names:
            if (path := shutil.which(name)) and _works(path):
                return path
        raise Refused(Status.NOT_JUDGED, self.missing)


@cache
def _works(compiler: str) -> bool:
    """macOS ships stand-ins for compilers that are not installed."""
    flag = "-version" if "java" in Path(compiler).name else "--version"
    try:
        return subprocess.run([compiler, flag], capture_output=True, timeout=30).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def compile_files(command: list[str], folder: Path, sources: Mapping[str, str]) -> str:
    """What the compiler says against the sources, by file name: nothing, if they compile."""
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    result = execute(command, folder, b"", COMPILING)
    if result.exceeded:
        raise Refused(Status.NOT_JUDGED, Note("judge.compiler_stopped"))
    return (to_text(result.stderr).strip() or str(result.code)) if result.code else ""
