"""Where the lessons and their `.in`/`.ans` pairs are, and loading the pairs."""

import re
from dataclasses import dataclass
from pathlib import Path

from aula.core import reader
from aula.core.errors import InputError
from aula.core.problem import Problem

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds notebooks/ and data/ inside the package; a checkout, two folders above it.
HOME = PACKAGE if (PACKAGE / "data").is_dir() else PACKAGE.parents[1]
DATA = HOME / "data"
NOTEBOOKS = HOME / "notebooks"


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: str
    answer: str
    values: list[int]


def lesson_names() -> set[str]:
    return {path.name.partition(".")[0] for path in NOTEBOOKS.glob("*.??.ipynb")}


def local_data(problem: Problem) -> Path:
    """The data folder beside the open notebook, where a teacher may add cases, or else our own."""
    beside = Path.cwd() / "data"
    return beside if (beside / problem.name).is_dir() else DATA


def load_cases(problem: Problem, data: Path = DATA) -> list[Case]:
    """Samples, then extra cases. A pair with no `.ans` file takes the solver's answer."""
    cases = []
    for group in ("sample", "extra"):
        for path in sorted((data / problem.name / group).glob("*.in"), key=natural):
            try:
                text = reader.decode(problem, path.read_bytes())
                values = reader.read(problem, text).values
            except InputError as error:
                raise InputError(f"{path.name}: {error}") from None
            key = path.with_suffix(".ans")
            answer = reader.to_text(key.read_bytes()) if key.exists() else problem.answer(values)
            answer = "".join(line.rstrip() + "\n" for line in answer.rstrip().splitlines())
            cases.append(Case(path.stem, group == "sample", text, answer, values))
    return cases


def natural(path: Path) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), str(path.with_suffix("")))
