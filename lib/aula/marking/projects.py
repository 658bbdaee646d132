"""Which of a student's Java or C++ files make a program together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from aula.core.reader import to_text
from aula.judge.languages import BY_SUFFIX, PYTHON
from aula.judge.languages.cpp import INCLUDE
from aula.judge.syntax import code_only, without_directives
from aula.judge.verdict import not_judged
from aula.marking.files import File

HEADERS = (".h", ".hpp")
SUFFIXES = (*(suffix for suffix, language in BY_SUFFIX.items() if language is not PYTHON), *HEADERS)
MAX_SOURCE = 1024 * 1024
JAVA_TYPE = r"\b(?:class|interface|enum|record)\s+(\w+)"
CPP_FUNCTION = r"\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{"


@dataclass(eq=False)
class Source:
    file: File

    @cached_property
    def text(self) -> str:
        return to_text(self.file.read()).replace("\r\n", "\n")

    @cached_property
    def is_java(self) -> bool:
        return self.file.path.suffix.lower() == ".java"

    @cached_property
    def code(self) -> str:
        return without_directives(code_only(self.text, "java" if self.is_java else "cpp"))

    @cached_property
    def has_main(self) -> bool:
        return bool(re.search(r"\bmain\s*\(", self.code))

    @cached_property
    def defines(self) -> set[str]:
        """A C++ file is also known by its own name, and by its header's."""
        path = PurePosixPath(self.file.own_name)
        if self.is_java:
            return set(re.findall(JAVA_TYPE, self.code))
        if path.suffix.lower() in HEADERS:
            return {path.name.lower()}
        return {path.name.lower(), f"{path.stem.lower()} body", *re.findall(CPP_FUNCTION, self.code)}

    @cached_property
    def uses(self) -> set[str]:
        included = {name.lower() for _, name in INCLUDE.findall(self.text)}
        bodies = {f"{name.rpartition('.')[0]} body" for name in included}
        return set(re.findall(r"\w+", self.code)) | included | bodies


def assemble(files: Sequence[File]) -> Iterator[list[Source]]:
    """Each file with a `main`, followed by the files that it needs. Other exercises and old copies
    in the same folder are so left out."""
    if sum(file.size for file in files) > 4 * MAX_SOURCE:
        raise not_judged("marking.too_big")
    sources = [Source(file) for file in files if file.size <= MAX_SOURCE]
    for main in (source for source in sources if source.has_main):
        others = [each for each in sources if each.is_java == main.is_java]
        others = [each for each in others if each.is_java or not each.has_main]
        others.sort(key=lambda each: -len({*each.file.path.parents} & {*main.file.path.parents}))
        parts = [main]
        while needed := _next_needed(parts, others):
            parts.append(needed)
        yield parts


def _next_needed(parts: list[Source], others: list[Source]) -> Source | None:
    """Headers first, and then their bodies, since they say which of two like files is meant."""
    missing = {name for part in parts for name in part.uses} - {name for p in parts for name in p.defines}
    for wanted in ({name for name in missing if not name.isidentifier()}, missing):
        if found := next((each for each in others if each.defines & wanted), None):
            return found
    return None
