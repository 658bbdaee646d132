"""What the class hands out and hands in: the student copy, and the `%%judge` line."""

import copy
from dataclasses import dataclass

from aula.core.notebook import Json, source, tagged
from aula.core.problem import Problem
from aula.judge.languages import LANGUAGES, PYTHON
from aula.judge.languages.language import Language

MAGIC = "%%judge"
FLAGS = {f"--{name}": language for name, language in LANGUAGES.items() if language is not PYTHON}


def for_students(notebook: Json) -> Json:
    """Without the solutions and the exercises' stored output. No cell looks as if it had been run."""
    cells = [copy.deepcopy(cell) for cell in notebook["cells"] if not tagged(cell, "solution")]
    for cell in cells:
        if tagged(cell, "exercise"):
            cell["outputs"] = []
        for part in (cell, *cell.get("outputs", [])):
            if "execution_count" in part:
                part["execution_count"] = None
    return notebook | {"cells": cells}


def magic_first(lines: list[str]) -> list[str]:
    """Let comments (a solution's title, a student's name) stand above `%%judge`."""
    for index, line in enumerate(lines):
        if line.split()[:1] == [MAGIC]:
            return [line.strip() + "\n", *lines[:index], *lines[index + 1 :], "\n"]
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return lines


@dataclass(frozen=True)
class JudgeLine:
    problem: str
    final: bool
    language: Language

    @staticmethod
    def parse(line: str) -> "JudgeLine | None":
        """None, unless the whole line is in order."""
        words = line.partition("#")[0].split()
        languages = {FLAGS[word] for word in words if word in FLAGS} or {PYTHON}
        match [word for word in words if word not in ("--final", *FLAGS)]:
            case [magic, problem] if magic == MAGIC and len(languages) == 1:
                return JudgeLine(problem, "--final" in words, languages.pop())
        return None


def final_program(problem: Problem, notebook: Json) -> tuple[str, Language] | None:
    """The last `%%judge PROBLEM --final` cell that is not a solution, with that line left blank."""
    for cell in reversed(notebook["cells"]):
        if cell["cell_type"] == "code" and not tagged(cell, "solution"):
            first, *rest = magic_first(source(cell).splitlines(keepends=True)) or [""]
            if (line := JudgeLine.parse(first)) and line.final and line.problem == problem.name:
                return "\n" + "".join(rest), line.language
    return None
