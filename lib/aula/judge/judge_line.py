"""The `%%judge` line."""

import re
from dataclasses import dataclass, field

from aula.core.text import LANGUAGES as SPOKEN
from aula.judge.languages import LANGUAGES, PYTHON
from aula.judge.languages.language import Language

MAGIC = "%%judge"
LIKE_THE_MAGIC = r"(?im)^[ \t]*%+ *judge\b.*"
FLAGS = {f"--{name}": language for name, language in LANGUAGES.items() if language is not PYTHON}
LANG = rf"\s--lang[ =]+({'|'.join(SPOKEN)})\b"
POINTS = r"\s--points[ =]+(\d{1,3}(?:[.,]\d{1,2})?)(?!\S)"


def magic_first(lines: list[str]) -> list[str]:
    """Let comments (a solution's title, a student's name) stand above `%%judge`."""
    for index, line in enumerate(lines):
        if line.split()[:1] == [MAGIC]:
            return [line.strip() + "\n", *lines[:index], *lines[index + 1 :], "\n"]
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return lines


def without_magic(text: str) -> str:
    """A cell's program. Every line stays in its place."""
    return re.sub(LIKE_THE_MAGIC, "", text, count=1)


@dataclass(frozen=True)
class JudgeLine:
    problem: str  # a name, a subtask or a folder
    final: bool
    language: Language
    lang: str | None  # of the messages
    puzzle: bool = False
    points: float | None = field(default=None, compare=False)  # its weight in a mark

    @staticmethod
    def of_cell(source: str) -> "JudgeLine | None":
        return JudgeLine.parse("".join(magic_first(source.splitlines(keepends=True))[:1]))

    @staticmethod
    def parse(line: str) -> "JudgeLine | None":
        """None, unless the whole line is in order."""
        line = line.partition("#")[0]
        lang, weight = re.search(LANG, line), re.search(POINTS, line)
        points = float(weight[1].replace(",", ".")) if weight else None
        words = re.findall(r'"[^"]*"|\S+', re.sub(f"{LANG}|{POINTS}", "", line))
        languages = {FLAGS[word] for word in words if word in FLAGS} or {PYTHON}
        final, puzzle = "--final" in words, "--puzzle" in words
        if puzzle:
            languages.add(PYTHON)  # so that it clashes with any other
        match [word for word in words if word not in ("--final", "--puzzle", *FLAGS)]:
            case [magic, problem] if magic == MAGIC and len(languages) == 1 and problem[0] != "-":
                return JudgeLine(problem.strip('"'), final, languages.pop(), lang and lang[1], puzzle, points)
        return None
