import re
import sys
from collections.abc import Sequence
from pathlib import Path

import tree_sitter_python

from aula.judge import forbidden
from aula.judge.edits.code import Code
from aula.judge.languages import python_batch
from aula.judge.languages import python_harness as harness
from aula.judge.languages.language import Built, Edits, Language, Variant
from aula.judge.languages.python_errors import (
    Crash,
    explain_crash,
    explain_syntax,
    names_in,
    parse,
    syntax_error,
)
from aula.judge.process import ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding, Note, Refused, Status

# Only the standard library, as on a real judge. On Windows a venv's python.exe is a launcher that
# starts a second process; the base interpreter saves that.
START = (getattr(sys, "_base_executable", sys.executable), "-I", "-S", "-X", "utf8")
IN_BATCH = (*START, python_batch.__file__)


class Python(Language):
    name, title, suffixes = "python", "Python", (".py",)
    grammar = tree_sitter_python.language()
    telltale = r"^\s*(def|for|if|while|with) .*:\s*$|^\w+ *= *.*\b(input|open)\([^;]*$"

    def build(self, task: Task, source: str, folder: Path) -> Built:
        if error := syntax_error(source):
            detail = f"{type(error).__name__}: {error.msg}"
            raise Refused(Status.COMPILE_ERROR, explain_syntax(error, source), error.lineno or 0, detail)
        tree = parse(source)
        if not tree.body:
            raise Refused(Status.NOT_JUDGED, Note("judge.empty"))
        forbidden.check_python(tree, task.forbids_sorting)
        path = folder / "program.py"
        path.write_text(source, encoding="utf-8")
        return Built([*START, harness.__file__, str(path)], Variant(IN_BATCH, source))

    def build_variants(self, code: Code, wanted: Sequence[Edits], folder: Path) -> dict[Edits, Variant]:
        sources = {
            edits: code.edited(change for edit in edits for change in edit.changes) for edits in wanted
        }
        return {edits: Variant(IN_BATCH, source) for edits, source in sources.items() if source}

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        report = folder / harness.CRASH_FILE
        crash = report.read_text(encoding="utf-8") if report.exists() else ""
        parts = re.fullmatch(r"(\w+)\n([0-9]+)\n(.*)\n(.*)\n([\s\S]*)", crash)
        if not parts:
            key = "crash.exit" if 0 < result.code < 256 else "crash.code"
            return Finding(Note(key, code=result.code))
        kind, line, name, known, message = parts.groups()
        facts = {each: int(value) for each, value in re.findall(r"(\S+)=(-?[0-9]{1,18})", known)}
        found = Crash(kind, message, name, source, int(line), *names_in(parse(source)), facts)
        return Finding(explain_crash(found), found.line, found.said)
