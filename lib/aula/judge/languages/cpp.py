from pathlib import Path

from aula.core.reader import to_text
from aula.judge.languages import cpp_errors
from aula.judge.languages.compiled import Compiled, compile_file, find_compiler
from aula.judge.process import ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding


class Cpp(Compiled):
    name, suffixes = "cpp", (".cpp", ".cc", ".cxx")

    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        self.check(task, source)
        command = [find_compiler("g++", "clang++"), "-O1", "-w", "-o", "program.exe"]
        if said := compile_file(command, folder / "program.cpp", source):
            raise cpp_errors.refusal(said, source)
        return [str(folder / "program.exe")]

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        return cpp_errors.crash(to_text(result.stderr), result.code, source)
