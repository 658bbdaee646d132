import sys
from pathlib import Path

from aula.judge import forbidden, harness
from aula.judge.languages.language import Built, Language, Variant, compile_error
from aula.judge.syntax import parse, syntax_error
from aula.judge.task import Task
from aula.judge.verdict import Complaint, not_judged

# Only the standard library, as on a real judge; `-I` would ignore the hash seed. On Windows a venv's
# python.exe is a launcher that starts a second process; the base interpreter saves that.
HARNESS = (getattr(sys, "_base_executable", sys.executable), "-P", "-S", "-X", "utf8", harness.__file__)
IN_BATCH = (*HARNESS, "batch")


class Python(Language):
    name, title, suffixes = "python", "Python", (".py",)
    telltale = r"^\s*(def|for|if|while|with) .*:\s*$|^\w+ *= *.*\b(input|open)\([^;]*$"

    def build(self, task: Task, source: str, folder: Path) -> Built:
        if error := syntax_error(source):
            raise compile_error(
                Complaint(error.msg, error.lineno or 0), f"{type(error).__name__}: {error.msg}"
            )
        tree = parse(source)
        if not tree.body:
            raise not_judged("judge.empty")
        forbidden.check_shortcuts(tree, task.shortcuts)
        forbidden.check_python(tree, task.forbids_sorting)
        path = folder / "program.py"
        path.write_text(source, encoding="utf-8")
        return Built([*HARNESS, "once", str(path)], Variant(IN_BATCH, source))
