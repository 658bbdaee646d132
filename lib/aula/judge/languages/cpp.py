from pathlib import Path

from aula.judge.languages.compiled import Compiled, compile_file, find_compiler
from aula.judge.task import Task


class Cpp(Compiled):
    name, suffixes = "cpp", (".cpp", ".cc", ".cxx")

    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        self.check(task, source)
        compile_file(
            [find_compiler("g++", "clang++"), "-O1", "-w", "-o", "program.exe"],
            folder / "program.cpp",
            source,
        )
        return [str(folder / "program.exe")]
