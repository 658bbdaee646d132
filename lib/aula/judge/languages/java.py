import shutil
from pathlib import Path

from aula.core.reader import to_text
from aula.judge.languages import java_errors
from aula.judge.languages.compiled import Compiled, compile_file, find_compiler
from aula.judge.languages.tokens import java_names
from aula.judge.process import MB, Limits, ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding

JAVA_FLAGS = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JAVA_UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "sun.stdout")]


class Java(Compiled):
    name, suffixes = "java", (".java",)
    limits = Limits(
        seconds=5, memory=384 * MB, address_space=None
    )  # the JVM reserves gigabytes; -Xmx caps it

    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        self.check(task, source)
        javac = find_compiler("javac")
        java = shutil.which("java", path=Path(javac).resolve().parent) or find_compiler("java")
        name, main = java_names(source)
        flags = [f"-J{flag}" for flag in [*JAVA_FLAGS, "-Duser.language=en"]]
        if said := compile_file(
            [javac, *flags, "-encoding", "UTF-8", "-d", "."], folder / f"{name}.java", source
        ):
            raise java_errors.refusal(said, source)
        return [java, *JAVA_FLAGS, *JAVA_UTF8, "-Xmx128m", "-cp", str(folder), main]

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        return java_errors.crash(to_text(result.stderr), result.code, source)
