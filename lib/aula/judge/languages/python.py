import sys
from pathlib import Path

from aula.judge import forbidden
from aula.judge.languages import python_harness as harness
from aula.judge.languages.language import Language
from aula.judge.languages.python_errors import (
    Crash,
    explain_crash,
    explain_syntax,
    line_of,
    names_in,
    parse,
    syntax_error,
)
from aula.judge.process import ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding, Note, Refused, Status


class Python(Language):
    name, suffixes = "python", (".py",)

    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        if error := syntax_error(source):
            raise Refused(Status.COMPILE_ERROR, explain_syntax(error, source), error.lineno or 0)
        tree = parse(source)
        if not tree.body:
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        forbidden.check_python(tree, task.forbids_sorting)
        path = folder / "program.py"
        path.write_text(source, encoding="utf-8")
        # Only the standard library, as on a real judge. On Windows a venv's python.exe is a launcher
        # that starts a second process; the base interpreter saves that.
        python = getattr(sys, "_base_executable", sys.executable)
        return [python, "-I", "-S", "-X", "utf8", harness.__file__, str(path)]

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        report = folder / harness.CRASH_FILE
        crash = report.read_text(encoding="utf-8") if report.exists() else ""
        if crash.count("\n") < 3:
            return Finding(Note("crash.code", code=result.code))
        kind, line, name, message = crash.split("\n", 3)
        code, names = line_of(source, int(line)), names_in(parse(source))
        return Finding(explain_crash(Crash(kind, message, name, code, *names)), int(line))
